// Calls the table every few seconds. That says that this phone is present, and keeps an estimate of
// the table's clock, so that a slap counts from when it was made and not when it arrived.

import { afterTrip, differenceMs } from "./estimate.js";
import { ask, randomId, sleep } from "./http.js";
import { recall, remember } from "./memory.js";

const BURST = 6;
const BETWEEN_CALLS_MS = 3000;
const BETWEEN_SPEAKERS_CALLS_MS = 1000;

export const phone = recall("phone", randomId());
remember("phone", phone);

/** @type {import("./estimate.js").Bounds | null} */
let known = null;
/** @type {{ seat: number | null } | null} */
let wish = null;
/** @type {{ about: string, at: number } | null} */
let latestCall = null;
let forgottenAt = -Infinity;

// A phone's clock stands still while it sleeps.
document.addEventListener("visibilitychange", forgetClock);

export function forgetClock() {
  known = null;
  latestCall = null;
  forgottenAt = performance.now();
}

/** Called before each render, which must then ask again. */
export function releaseClock() {
  wish = null;
}

/** @param {number | null} seat */
export function keepClock(seat) {
  wish = { seat: seat ?? null };
}

/**
 * @param {number} localMs On the clock of `performance.now()`.
 * @returns {number | undefined}
 */
export function tableTime(localMs) {
  return known ? localMs + differenceMs(known) : undefined;
}

/**
 * @param {() => boolean} isJoined
 * @param {() => string} soundOffer Whether this screen can play the table's sound.
 */
export async function keepInTouch(isJoined, soundOffer) {
  for (;;) {
    const speaker = soundOffer();
    const about = JSON.stringify([wish, speaker]);
    const restMs = speaker === "off" ? BETWEEN_CALLS_MS : BETWEEN_SPEAKERS_CALLS_MS;
    const isFresh = latestCall?.about === about && performance.now() - latestCall.at < restMs;
    if (isJoined() && !isFresh && (!document.hidden || speaker !== "off")) {
      latestCall = { about, at: performance.now() };
      await call(wish || speaker !== "off" ? BURST : 1, soundOffer);
    }
    await sleep(250);
  }
}

/**
 * Each answer's echo goes straight back, so that the table can time the trip too.
 * @param {number} trips
 * @param {() => string} soundOffer
 */
async function call(trips, soundOffer) {
  // Any request that is not cached, beside the first trip, keeps a second connection open for a
  // slap's second copy.
  if (wish) ask("/static/logo.svg", undefined, { patienceMs: 2000 });
  let echo;
  for (let trip = 0; trip < trips; trip++) {
    const sentAt = performance.now();
    const ping = { phone, seat: wish?.seat, echo, date_ms: Date.now(), speaker: soundOffer() };
    const { ok, body } = await ask("/api/clock", ping, { patienceMs: 2000 });
    const at = performance.now();
    if (!ok || sentAt < forgottenAt) return;
    known = afterTrip(known, sentAt, body.now_ms, at);
    echo = /** @type {string} */ (body.echo);
  }
}
