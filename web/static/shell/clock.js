// Calls the table every few seconds. That says that this phone is present, and keeps an estimate of
// the table's clock, so that a slap counts from when it was made and not when it arrived.

import { ask, randomId, sleep } from "./http.js";
import { recall, remember } from "./memory.js";

const BURST = 6;
const BETWEEN_CALLS_MS = 3000;
const BETWEEN_SPEAKERS_CALLS_MS = 1000;
const SAMPLE_LIFE_MS = 30_000; // clocks drift by up to 0.1 ms a second

export const phone = recall("phone", randomId());
remember("phone", phone);

/** @type {{ at: number, leastMs: number, mostMs: number }[]} Bounds on the clocks' difference. */
let samples = [];
/** @type {{ seat: number | null } | null} */
let wish = null;
/** @type {{ about: string, at: number } | null} */
let latestCall = null;
let forgottenAt = -Infinity;

// A phone's clock stands still while it sleeps.
document.addEventListener("visibilitychange", forgetClock);

export function forgetClock() {
  samples = [];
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
 * The quickest way there and the quickest way back each bound it, whichever trips they were on.
 * @param {number} localMs On the clock of `performance.now()`.
 * @returns {number | undefined}
 */
export function tableTime(localMs) {
  if (!samples.length) return undefined;
  const least = Math.max(...samples.map((sample) => sample.leastMs));
  const most = Math.min(...samples.map((sample) => sample.mostMs));
  return localMs + (least + most) / 2;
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
  let echo;
  for (let trip = 0; trip < trips; trip++) {
    const sentAt = performance.now();
    const ping = { phone, seat: wish?.seat, echo, date_ms: Date.now(), speaker: soundOffer() };
    const { ok, body } = await ask("/api/clock", ping, { patienceMs: 2000 });
    const at = performance.now();
    if (!ok || sentAt < forgottenAt) return;
    samples = samples.filter((old) => at - old.at < SAMPLE_LIFE_MS);
    samples.push({ at, leastMs: body.now_ms - at, mostMs: body.now_ms - sentAt });
    echo = /** @type {string} */ (body.echo);
  }
}
