// Sends commands so that each intention acts once. The `id` covers retries, the `revision` covers
// two people tapping together, and the double-tap guard covers a second tap that lands after the
// screen has already moved on.

import { toast } from "./announcer.js";
import { app } from "./app.js";
import { phone, tableTime } from "./clock.js";
import { insist, randomId } from "./http.js";
import { catalogue, t } from "./language.js";

/** @import { Answer, Command } from "../types.js" */

const DOUBLE_TAP_MS = 350;
/** @type {Answer} */
const DROPPED = { ok: false, status: 0, body: {} };

/** @type {number | undefined} */
let revisionAtPress;
/** @type {{ event: UIEvent | null, revision?: number }} */
let tap = { event: null };
let latest = { tap, json: "", at: -Infinity };

export function watchTaps() {
  addEventListener("pointerdown", () => (revisionAtPress = app.state?.revision), true);
  /** @param {UIEvent} event */
  const note = (event) => {
    tap = { event, revision: event.detail ? revisionAtPress : undefined };
  };
  for (const type of /** @type {const} */ (["pointerdown", "click", "keydown"])) {
    addEventListener(type, note, true);
  }
}

/**
 * The screen can change between a finger's landing and its lifting. The player chose on the first.
 * @param {number} shown
 */
export function revisionTapped(shown) {
  const beingHandled = tap.event && tap.event.eventPhase !== Event.NONE;
  return beingHandled ? (tap.revision ?? shown) : shown;
}

/**
 * @param {Command} command
 * @param {number} [revision]
 */
export async function sendOnce(command, revision) {
  const json = JSON.stringify(command);
  const at = tap.event && tap !== latest.tap ? tap.event.timeStamp : performance.now();
  const sameSpot = (tap.event?.detail ?? 0) > 1;
  const quick = tap !== latest.tap && at - latest.at < DOUBLE_TAP_MS;
  if (quick && (sameSpot || json === latest.json)) return DROPPED;
  latest = { tap, json, at };
  return send({ ...command, revision });
}

/**
 * @param {Command} command
 * @param {Event} event
 */
export function slap(command, event) {
  return send({ ...command, phone, at_ms: tableTime(event.timeStamp) });
}

/** @param {Command} command */
export async function send(command) {
  const answer = await insist("/api/commands", { ...command, id: randomId() });
  if (!answer.ok) toast(refusal(answer));
  return answer;
}

/** @param {Answer} answer */
export function refusal({ status, body }) {
  if (status === 0) return t("panel.unreachable");
  if (body.key in catalogue.messages) return t(body.key, body.fields, app.state?.game.players);
  return t("panel.failed", { status });
}
