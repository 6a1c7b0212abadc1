// The one way out for commands. Each waits here, with its id and with what it answers, until the
// table has said whether it counted. Moves that race leave at once, and all others in order.

import { toast } from "./announcer.js";
import { app, redraw, redrawAfter } from "./app.js";
import { phone, tableTime } from "./clock.js";
import { ask, randomId, sleep } from "./http.js";
import { catalogue, t } from "./language.js";
import { DOUBLE_TAP_MS, tap } from "./taps.js";

/** @import { Answer, Command, Seen, State } from "../types.js" */
/**
 * @typedef {object} Letter
 * @property {string} id
 * @property {Command} command
 * @property {Seen} seen
 * @property {number} dated On the calendar's clock, which runs on through sleep and a reload.
 * @property {number} [tappedAt] On `performance.now()`, for a move that races.
 * @property {boolean} [unasked] The page sent it by itself, and nobody waits to hear of it.
 * @property {number} [revision] The table's answer, until the state has caught up with it.
 */

const SLOW_MS = 400; // from here on, the wait is shown
// A lost packet is resent too late for a race, so a second copy follows at once.
const SECOND_TRY_MS = { racing: 10, other: 1200 };
const PATIENCE_MS = { first: 12_000, second: 2000 };
const REST_MS = 250;
const LINGER_MS = 200; // an answer may overtake the state that shows it
const NO_ANSWER = [0, 429, 502, 503, 504];
const STORED = "companion.outbox";
/** @type {Answer} */
const DROPPED = { ok: false, status: 0, body: {} };

/** @type {Set<Letter>} */
const letters = new Set();
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let latest = { tap, json: "", at: -Infinity };

/**
 * The screen can change between a finger's landing and its lifting. The player chose on the first.
 * @param {State} state
 * @returns {Seen}
 */
export function seenAtTap(state) {
  const beingHandled = tap.event && tap.event.eventPhase !== Event.NONE;
  const { revision, game } = (beingHandled && tap.state) || state;
  return { revision, game: game.id, question: game.question };
}

/**
 * Never rejects, and shows a refusal.
 * @param {Command} command
 * @param {{ seen?: Seen, event?: Event }} [options]
 * @returns {Promise<Answer>}
 */
export async function send(command, { seen, event } = {}) {
  const { state } = app;
  if (!state) return DROPPED;
  /** @type {Letter} */
  const letter = { id: randomId(), command, seen: seen ?? seenAtTap(state), dated: Date.now() };
  if (state.moves.racing.includes(command.type)) {
    letter.tappedAt = event?.timeStamp ?? performance.now();
    letter.unasked = event && !(event instanceof UIEvent);
    return post(letter, Promise.resolve());
  }
  if (isRepeatedBySlip(command, state)) return DROPPED;
  return (queue = post(letter, queue));
}

/** The commands that the state does not show yet, oldest first. */
export function unsettled() {
  const shown = app.state?.revision ?? 0;
  return [...letters]
    .filter(
      ({ revision, seen }) =>
        revision === undefined || revision > shown || revision === seen.revision,
    )
    .map(({ command }) => command);
}

/** How many taps have waited for long enough to be worth a word. */
export function overdue() {
  const waiting = [...letters].filter((letter) => !letter.unasked && letter.revision === undefined);
  const late = waiting.filter((letter) => Date.now() - letter.dated >= SLOW_MS);
  if (late.length < waiting.length) redrawAfter(SLOW_MS);
  return late.length;
}

/** Settles what this tab had sent when it was reloaded. */
export function resendStored() {
  try {
    for (const letter of JSON.parse(sessionStorage.getItem(STORED) ?? "[]")) {
      queue = post(letter, queue);
    }
  } catch {
    // A browser may refuse storage.
  }
}

/** @param {Answer} answer */
export function refusal({ status, body }) {
  if (status === 0) return t("panel.unreachable");
  if (body.key in catalogue.messages) return t(body.key, body.fields, app.state?.game.names);
  return t("panel.failed", { status });
}

/**
 * A double tap, or an impatient second one. On a counter or a die, every tap is meant.
 * @param {Command} command
 * @param {State} state
 */
function isRepeatedBySlip(command, state) {
  const json = JSON.stringify(command);
  const hasFields = Object.keys(command).length > 1;
  if (hasFields && state.moves.repeating.includes(command.type)) return false;
  const last = [...letters].filter((letter) => letter.revision === undefined).at(-1);
  if (last && JSON.stringify(last.command) === json) return true;
  const at = tap.event && tap !== latest.tap ? tap.event.timeStamp : performance.now();
  const quick = tap !== latest.tap && at - latest.at < DOUBLE_TAP_MS;
  if (quick && (tap.second || json === latest.json)) return true;
  latest = { tap, json, at };
  return false;
}

/**
 * @param {Letter} letter
 * @param {Promise<unknown>} turn
 */
async function post(letter, turn) {
  const control = letter.tappedAt === undefined ? tap.control : null;
  letters.add(letter);
  store();
  control?.setAttribute("aria-busy", "true");
  await turn;
  const answer = await deliver(letter);
  control?.removeAttribute("aria-busy");
  tellOutcome(letter, answer);
  if (answer.ok) {
    letter.revision = answer.body.revision;
    forgetOnceShown(letter);
  } else {
    letters.delete(letter);
  }
  store();
  redraw();
  return answer;
}

/**
 * A silent request may be lost or only slow, so it is left running while others are tried.
 * @param {Letter} letter
 * @returns {Promise<Answer>}
 */
async function deliver(letter) {
  /** @type {Answer | undefined} */
  let answer;
  const attempt = async (/** @type {number} */ patienceMs, abort = new AbortController()) => {
    const got = await ask("/api/commands", envelope(letter), { patienceMs, abort });
    if (!NO_ANSWER.includes(got.status)) answer ??= got;
  };
  while (!answer) {
    const abort = new AbortController();
    let isOpen = true;
    const first = attempt(PATIENCE_MS.first, abort).then(() => (isOpen = false));
    await Promise.race([first, sleep(SECOND_TRY_MS[letter.tappedAt ? "racing" : "other"])]);
    while (isOpen && !answer) {
      await Promise.race([first, attempt(PATIENCE_MS.second)]);
      if (!answer) await sleep(REST_MS);
    }
    abort.abort();
    if (!answer) await sleep(REST_MS);
  }
  return answer;
}

/** @param {Letter} letter */
function envelope({ id, command, seen, dated, tappedAt }) {
  const at_ms = tappedAt === undefined ? undefined : tableTime(tappedAt);
  return { ...command, id, phone, at_ms, seen: { ...seen, age_ms: Date.now() - dated } };
}

/**
 * @param {Letter} letter
 * @param {Answer} answer
 */
function tellOutcome({ dated, tappedAt, unasked }, answer) {
  const wasShown = Date.now() - dated >= SLOW_MS;
  const wasLate = answer.body.key === "refused.too_late";
  // Being beaten to it is part of the game, and needs no apology over the pads.
  const wasBeaten = tappedAt !== undefined && answer.status === 409 && !wasLate;
  if (unasked || wasBeaten) return;
  if (!answer.ok)
    toast(wasShown ? t("panel.outbox.not_counted", { why: refusal(answer) }) : refusal(answer));
  else if (wasShown && tappedAt === undefined) toast(t("panel.outbox.counted"), "good");
}

/** @param {Letter} letter */
async function forgetOnceShown(letter) {
  const run = app.state?.run;
  do await sleep(LINGER_MS);
  while (app.state && app.state.run === run && app.state.revision < (letter.revision ?? 0));
  letters.delete(letter);
  redraw();
}

function store() {
  const waiting = [...letters].filter((one) => one.revision === undefined && !one.tappedAt);
  try {
    sessionStorage.setItem(STORED, JSON.stringify(waiting));
  } catch {
    // They then last until a reload.
  }
}
