// Follows /api/changes. It is read with fetch, because EventSource hides both the heartbeat and the
// status code. Each stream starts with the whole state, and then patches its own copy.
//
// A silent stream may be dead or only slow, so it is raced rather than dropped: fresh attempts
// start beside it, and the first of them all to speak is kept.

import { reloadIfOutdated } from "./edition.js";
import { readEvents } from "./http.js";
import { patched } from "./patches.js";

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
let address = "/api/changes";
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
    const response = await fetch(address, { signal: attempt.signal, cache: "no-store" });
    if (response.status === 401) report("locked");
    else if (response.status === 503) report("full");
    else if (response.ok && response.body) {
      await read(response.body, response.headers.get("Panel-Edition"), attempt);
    }
  } catch {
    // The line is down, and `check` tries again.
  } finally {
    drop(attempt);
  }
}

/**
 * @param {ReadableStream<Uint8Array>} body
 * @param {string | null} edition
 * @param {AbortController} attempt
 */
function read(body, edition, attempt) {
  /** @type {State | null} */
  let state = null;
  // Headers and then nothing: a browser or a proxy may hold back a stream that is compressed.
  setTimeout(() => {
    if (!state && attempts.has(attempt)) address = "/api/changes?plain";
  }, SILENT_MS);
  return readEvents(body, (patches) => {
    if (!attempts.has(attempt)) return;
    reloadIfOutdated(edition);
    state = patches.reduce(patched, state);
    if (!state) return;
    // A copy, since the next patch changes this one, and must find it as the table left it.
    if (patches.length) listener.onState(structuredClone(state));
    hangUp(attempt);
    heardAt = performance.now();
    silentChecks = 0;
    report("live");
  });
}
