// This screen's one socket to the table. web/screen_socket.py describes what it carries.
//
// A silent socket may be dead or only slow, so it is raced rather than dropped: a new one is opened
// beside it, and the first of the two to speak is kept.

import { isTv, screenQuery } from "./app.js";
import { reloadIfOutdated } from "./edition.js";
import { UNREACHED, reachTable } from "./http.js";
import { recall } from "./memory.js";
import { patched } from "./patches.js";

/** @import { Answer, Own, State } from "../types.js" */
/** @import { Link } from "./app.js" */
/** @import { Orders } from "../sound/player.js" */
/**
 * @typedef {object} Listener
 * @property {(state: State, own: Own) => void} onView
 * @property {(orders: Orders | null) => void} onSound Called with every frame, heartbeats too.
 * @property {(link: Link) => void} onLink
 * @property {() => boolean} playsSound Such a screen keeps its socket while it is hidden.
 */

const CHECK_MS = 250;
const SILENT_MS = 1600; // the table's heartbeat comes each second
const STALE_CHECKS = 3;
const RETRY_MS = { connecting: 400, live: 400, stale: 400, full: 2000, locked: 2000 };
const RACE_MS = 1000;
/** @type {Record<number, Link>} */
const CLOSE_CODES = { 4401: "locked", 4503: "full" };

/** @type {Line | null} */
let line = null;
/** @type {Line | null} */
let challenger = null;
/** @type {Link} */
let link = "connecting";
/** @type {Listener} */
let listener;
let heardAt = -Infinity;
let triedAt = -Infinity;
let silentChecks = 0;
let hasFailed = false;
let held = false;
let onFrame = () => {};
let beginFollowing = () => {};
/** @type {Promise<void>} What a socket says before there is a listener waits for this, in order. */
const following = new Promise((resolve) => (beginFollowing = resolve));

class Line {
  openedAt = performance.now();
  /** @type {{ state: State | null, own: Own | null, sound: Orders | null }} */
  #known = { state: null, own: null, sound: null };
  /** @type {Map<number, (answer: Answer) => void>} */
  #callers = new Map();
  #calls = 0;
  #socket;

  constructor() {
    const scheme = location.protocol.replace("http", "ws");
    // Earlier releases knew a phone by an id that it stored. A TV in its browser must not claim it.
    const query = `${screenQuery}&was=${isTv ? "" : recall("phone", "")}`;
    this.#socket = new WebSocket(`${scheme}//${location.host}/api/socket?${query}`);
    this.#socket.onmessage = async ({ data }) => {
      await following;
      // It may have been hung up on while this frame waited.
      if (this === line || this === challenger) this.#read(JSON.parse(data));
    };
    this.#socket.onclose = async ({ code }) => {
      await following;
      this.close();
      hasFailed = !(code in CLOSE_CODES);
      if (!hasFailed) report(CLOSE_CODES[code]);
    };
  }

  /** @param {object} message */
  tell(message) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /**
   * @param {object} message
   * @returns {Promise<Answer>}
   */
  call(message) {
    const n = ++this.#calls;
    this.tell({ n, ...message });
    return new Promise((resolve) => this.#callers.set(n, resolve));
  }

  close() {
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    for (const resolve of this.#callers.values()) resolve(UNREACHED);
    if (line === this) line = null;
    if (challenger === this) challenger = null;
  }

  /** @param {any} frame */
  #read({ edition, state, answers = [], ...replaced }) {
    reloadIfOutdated(edition);
    keep(this);
    const known = Object.assign(this.#known, replaced);
    if (state) known.state = patched(known.state, state);
    if (known.state && known.own && (state || replaced.own)) {
      // A copy, since the next patch changes this one, and must find it as the table left it.
      listener.onView(structuredClone(known.state), known.own);
    }
    listener.onSound(known.sound);
    report("live");
    onFrame();
    for (const { n, status, body } of answers) {
      this.#callers.get(n)?.({ ok: status === 200, status, body });
      this.#callers.delete(n);
    }
  }
}

export function connectEarly() {
  triedAt = performance.now();
  challenger = new Line();
}

/** @param {Listener} given */
export function follow(given) {
  listener = given;
  if (document.hidden) hangUp(); // the tab was hidden after its early socket had opened
  beginFollowing();
  document.addEventListener("visibilitychange", () => listener.playsSound() || reconnect());
  addEventListener("online", reconnect);
  addEventListener("offline", reconnect);
  setInterval(check, CHECK_MS);
  check();
}

/** Tells one socket from the next. Undefined while none is speaking. */
export function liveSince() {
  return performance.now() - heardAt < SILENT_MS ? line?.openedAt : undefined;
}

/**
 * For one waiter at a time.
 * @returns {Promise<void>}
 */
export function nextFrame() {
  return new Promise((resolve) => (onFrame = resolve));
}

/**
 * Never rejects: status 0 means that there is no socket, or that it closed before the answer came.
 * @param {object} message
 */
export function call(message) {
  return line?.call(message) ?? Promise.resolve(UNREACHED);
}

/** @param {object} message One that has no answer. It is dropped while there is no socket. */
export function tell(message) {
  line?.tell(message);
}

/** A hidden tab only hangs up, which frees its place at the table. */
export function reconnect() {
  hangUp();
  triedAt = -Infinity;
  check();
}

/**
 * Keeps the socket closed while the key changes, so that none is opened with the old key.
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

function hangUp() {
  line?.close();
  challenger?.close();
}

/** @param {Line} speaking */
function keep(speaking) {
  (speaking === line ? challenger : line)?.close();
  [line, challenger] = [speaking, null];
  heardAt = performance.now();
  silentChecks = 0;
  hasFailed = false;
}

/** @param {Link} now */
function report(now) {
  if (now !== link) listener.onLink((link = now));
}

function needsSocket() {
  const isWanted = !held && (!document.hidden || listener.playsSound());
  return isWanted && liveSince() === undefined;
}

function check() {
  if (held || liveSince() !== undefined) return;
  if (++silentChecks >= STALE_CHECKS && link === "live") report("stale");
  const isWaiting = line !== null || challenger !== null;
  if (!needsSocket() || performance.now() - triedAt < (isWaiting ? RACE_MS : RETRY_MS[link]))
    return;
  triedAt = performance.now();
  if (isWaiting || hasFailed) challengeOnceReached();
  else challenger = new Line();
}

/**
 * Browsers delay a new socket after each that fails, Firefox by up to a minute. So after a failure,
 * the next is opened only when a plain request has got through.
 */
async function challengeOnceReached() {
  const askedAt = performance.now();
  if (!(await reachTable()) || !needsSocket()) return;
  // On a very slow line, the socket that is still opening must have time to finish.
  const patienceMs = RACE_MS + 3 * (performance.now() - askedAt);
  if (challenger && performance.now() - challenger.openedAt < patienceMs) return;
  challenger?.close();
  challenger = new Line();
}
