// Follows /api/events. It is read with fetch, because EventSource hides both the heartbeat and the
// status code.
//
// A silent stream may be dead or only slow, so it is raced rather than dropped: fresh attempts
// start beside it, and the first of them all to speak is kept.

import { readEvents } from "./http.js";

/** @import { State } from "../types.js" */
/** @import { Link } from "./app.js" */

const CHECK_MS = 250;
const SILENT_MS = 1600; // the table's heartbeat comes each second
const STALE_CHECKS = 3;
const RETRY_MS = { connecting: 400, live: 400, stale: 400, full: 2000, locked: 2000 };
const RACE_MS = 1000;
const MOST_ATTEMPTS = 3; // browsers allow six connections, and commands need some

/** @type {Set<AbortController>} */
const attempts = new Set();
/** @type {Link} */
let link = "connecting";
let heardAt = -Infinity;
let triedAt = -Infinity;
let silentChecks = 0;
let held = false;
/** @type {{ onState(state: State): void, onLink(link: Link): void }} */
let listener;

/**
 * @param {(state: State) => void} onState
 * @param {(link: Link) => void} onLink
 */
export function follow(onState, onLink) {
  listener = { onState, onLink };
  document.addEventListener("visibilitychange", reconnect);
  addEventListener("online", reconnect);
  addEventListener("offline", reconnect);
  setInterval(check, CHECK_MS);
  check();
}

/** A hidden tab only hangs up, which frees its place at the table. */
export function reconnect() {
  hangUp();
  heardAt = triedAt = -Infinity;
  check();
}

/**
 * Stays off the line while the key changes, so as never to knock with the old one.
 * @template Result
 * @param {() => Promise<Result>} work
 */
export async function offTheLine(work) {
  held = true;
  hangUp();
  const result = await work();
  held = false;
  reconnect();
  return result;
}

/** @param {AbortController} [kept] */
function hangUp(kept) {
  for (const attempt of attempts) if (attempt !== kept) drop(attempt);
}

/** @param {AbortController} attempt */
function drop(attempt) {
  attempts.delete(attempt);
  attempt.abort();
}

/** @param {Link} now */
function report(now) {
  if (now !== link) listener.onLink((link = now));
}

function check() {
  const now = performance.now();
  if (held || (attempts.size && now - heardAt < SILENT_MS)) return;
  if (++silentChecks >= STALE_CHECKS && link === "live") report("stale");
  if (document.hidden || now - triedAt < (attempts.size ? RACE_MS : RETRY_MS[link])) return;
  triedAt = now;
  // The second oldest goes, so that on a very slow line one attempt still has time to finish.
  if (attempts.size >= MOST_ATTEMPTS) drop([...attempts][1]);
  listen();
}

async function listen() {
  const attempt = new AbortController();
  attempts.add(attempt);
  try {
    const response = await fetch("/api/events", { signal: attempt.signal, cache: "no-store" });
    if (response.status === 401) report("locked");
    else if (response.status === 503) report("full");
    else if (response.ok && response.body) await read(response.body, attempt);
  } catch {
    // The line is down, and `check` tries again.
  } finally {
    drop(attempt);
  }
}

/**
 * @param {ReadableStream<Uint8Array>} body
 * @param {AbortController} attempt
 */
function read(body, attempt) {
  let hasState = false;
  return readEvents(body, (state) => {
    if (!attempts.has(attempt)) return;
    if (state) listener.onState(state);
    hasState ||= state !== null;
    if (!hasState) return;
    hangUp(attempt);
    heardAt = performance.now();
    silentChecks = 0;
    report("live");
  });
}
