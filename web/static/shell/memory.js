// This phone's preferences. A browser may refuse storage, and they then last until a reload.

/** @type {Map<string, unknown>} */
const known = new Map();

/**
 * @template Value
 * @param {string} name
 * @param {Value} otherwise
 * @returns {Value}
 */
export function recall(name, otherwise) {
  if (!known.has(name)) {
    try {
      known.set(name, JSON.parse(localStorage.getItem(`companion.${name}`) ?? "null"));
    } catch {
      known.set(name, null);
    }
  }
  return /** @type {Value | null} */ (known.get(name)) ?? otherwise;
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  known.set(name, value);
  try {
    localStorage.setItem(`companion.${name}`, JSON.stringify(value));
  } catch {
    // `known` still has it.
  }
}
