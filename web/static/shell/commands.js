// Sends commands so that each intention acts once. The `id` covers retries, the `revision` covers
// two people tapping together, and the double-tap guard covers a second tap that lands after the
// screen has already moved on.

import { toast } from "./announcer.js";
import { app } from "./app.js";
import { phone, tableTime } from "./clock.js";
import { insist, randomId } from "./http.js";
import { catalogue, t } from "./language.js";
import { DOUBLE_TAP_MS, tap } from "./taps.js";

/** @import { Answer, Command } from "../types.js" */

const NOT_LEGAL_NOW = 409;
/** @type {Answer} */
const DROPPED = { ok: false, status: 0, body: {} };

let latest = { tap, json: "", at: -Infinity };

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
  const quick = tap !== latest.tap && at - latest.at < DOUBLE_TAP_MS;
  if (quick && (tap.second || json === latest.json)) return DROPPED;
  latest = { tap, json, at };
  return send({ ...command, revision });
}

/**
 * @param {Command} command
 * @param {Event} event
 */
export async function slap(command, event) {
  const answer = await post({ ...command, phone, at_ms: tableTime(event.timeStamp) });
  // Being beaten to it is part of the game, and needs no apology over the pads.
  if (!answer.ok && answer.status !== NOT_LEGAL_NOW) toast(refusal(answer));
  return answer;
}

/** @param {Command} command */
export async function send(command) {
  const answer = await post(command);
  if (!answer.ok) toast(refusal(answer));
  return answer;
}

/** @param {Command} command */
function post(command) {
  return insist("/api/commands", { ...command, id: randomId() });
}

/** @param {Answer} answer */
export function refusal({ status, body }) {
  if (status === 0) return t("panel.unreachable");
  if (body.key in catalogue.messages) return t(body.key, body.fields, app.state?.game.players);
  return t("panel.failed", { status });
}
