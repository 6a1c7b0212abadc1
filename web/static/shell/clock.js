// Estimates the table's clock, so that a slap counts from when it was made and not when it arrived.
// The error of a sample is at most half its round trip, so the quickest recent sample is used.

import { ask, randomId, sleep } from "./http.js";
import { recall, remember } from "./memory.js";

const BURST = 6;
const BETWEEN_BURSTS_MS = 4000;
const SAMPLE_LIFE_MS = 30_000; // clocks drift by up to 0.1 ms a second

export const phone = recall("phone", randomId());
remember("phone", phone);

/** @type {{ at: number, tripMs: number, offsetMs: number }[]} */
let samples = [];
/** @type {{ seat: number | null } | null} */
let wish = null;
/** @type {{ seat: number | null, at: number } | null} */
let latestBurst = null;
let running = false;
let forgottenAt = -Infinity;

// A phone's clock stands still while it sleeps.
document.addEventListener("visibilitychange", forgetClock);

export function forgetClock() {
  samples = [];
  latestBurst = null;
  forgottenAt = performance.now();
}

/** Called before each render, which must then ask again. */
export function releaseClock() {
  wish = null;
}

/** @param {number | null} seat */
export function keepClock(seat) {
  wish = { seat: seat ?? null };
  if (!running) sampleWhileWanted();
}

/**
 * @param {number} localMs On the clock of `performance.now()`.
 * @returns {number | undefined}
 */
export function tableTime(localMs) {
  if (!samples.length) return undefined;
  const best = samples.reduce((one, other) => (other.tripMs < one.tripMs ? other : one));
  return localMs + best.offsetMs;
}

async function sampleWhileWanted() {
  running = true;
  while (wish) {
    const fresh =
      latestBurst?.seat === wish.seat && performance.now() - latestBurst.at < BETWEEN_BURSTS_MS;
    if (!fresh && !document.hidden) await burst(wish.seat);
    await sleep(250);
  }
  running = false;
}

/** @param {number | null} seat */
async function burst(seat) {
  latestBurst = { seat, at: performance.now() };
  let echo = await sample(seat);
  for (let count = 1; echo && count < BURST; count++) echo = await sample(seat, echo);
}

/**
 * @param {number | null} seat
 * @param {string} [echo] The table's last answer, sent straight back so that it can time the trip.
 * @returns {Promise<string | undefined>}
 */
async function sample(seat, echo) {
  const sentAt = performance.now();
  const { ok, body } = await ask("/api/clock", { phone, seat, echo });
  const at = performance.now();
  if (!ok || sentAt < forgottenAt) return undefined;
  samples = samples.filter((old) => at - old.at < SAMPLE_LIFE_MS);
  samples.push({ at, tripMs: at - sentAt, offsetMs: body.now_ms - (sentAt + at) / 2 });
  return body.echo;
}
