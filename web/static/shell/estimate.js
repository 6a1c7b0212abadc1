// How far the table's clock is from this phone's. A trip bounds the difference on both sides, and
// the tightest bounds are kept, whichever trips they came from.

const DRIFT = 0.0001; // clocks drift apart by up to 0.1 ms a second, so old bounds loosen

/** @typedef {{ at: number, leastMs: number, mostMs: number }} Bounds */

/**
 * @param {Bounds | null} known
 * @param {number} sentAt
 * @param {number} tableMs The table's clock, as it answered.
 * @param {number} at When the answer came.
 * @returns {Bounds}
 */
export function afterTrip(known, sentAt, tableMs, at) {
  const fresh = { at, leastMs: tableMs - at, mostMs: tableMs - sentAt };
  if (!known) return fresh;
  const driftMs = (at - known.at) * DRIFT;
  const leastMs = Math.max(fresh.leastMs, known.leastMs - driftMs);
  const mostMs = Math.min(fresh.mostMs, known.mostMs + driftMs);
  // Bounds that cross mean that one of the clocks has stood still.
  return leastMs <= mostMs ? { at, leastMs, mostMs } : fresh;
}

/** @param {Bounds} known */
export function differenceMs({ leastMs, mostMs }) {
  return (leastMs + mostMs) / 2;
}
