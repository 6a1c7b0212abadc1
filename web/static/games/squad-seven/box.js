// A mission with the real cards: the jungle, the verdicts and the buttons.

import { dock, h, playerChip, seatClass, seatDot } from "../../kit/index.js";
import { ownPad, ownSeat, pad, seatPicker, timingNotes } from "./pads.js";
import { say, seats } from "./parts.js";
import { briefing, jungleRing, missionClock, phaseTag, scene } from "./scene.js";

/** @import { BoxTable, Call } from "./types.js" */

/** @param {BoxTable} table */
export function boxMission(table) {
  const picture = scene(table, missionClock(table), jungleRing(table));
  if (table.game.soundtrack_only) return h("div.stack.soundtrack", picture, briefing(table));
  const own = ownSeat(table);
  if (table.game.slaps !== "buttons") table.keepClock(own);
  return h(
    "div.split.mission",
    { class: { seated: own } },
    picture,
    h(
      "div.stack",
      briefing(table) ?? verdict(table),
      seatPicker(table),
      h(
        "div.pads",
        seats(table).map((seat) => tile(table, seat)),
      ),
      own ? dock(ownPad(table, own, slapFor(table, own))) : recentSlaps(table),
    ),
  );
}

/**
 * The table alone judges a lock-out: a slow phone hears late that one is over.
 * @param {BoxTable} table
 * @param {number} seat
 */
function slapFor(table, seat) {
  return table.game.stage === "mission" ? { type: "slap", seat } : null;
}

/**
 * @param {BoxTable} table
 * @param {number} seat
 */
function tile(table, seat) {
  return pad(
    table,
    { seat, command: ownSeat(table) ? null : slapFor(table, seat) },
    playerChip(table, seat),
    h(
      "span.notes",
      h("span.note", say(table, "ui.slaps_won", { count: table.game.slaps_won[seat - 1] })),
      timingNotes(table, seat),
    ),
  );
}

/** @param {BoxTable} table */
function verdict(table) {
  const call = table.game.calls.at(-1);
  if (!call) return h("p.verdict.awaited", say(table, "ui.no_slap"));
  return h(
    "div.verdict",
    {
      key: call.number,
      class: { [seatClass(table, call.seat)]: true, held: table.game.verdict_held },
    },
    seatDot(table.station(call.seat)),
    h("bdi.verdict-name", table.name(call.seat)),
    h("span.margin", margin(table, call)),
    call.phase && phaseTag(table, call.phase),
  );
}

/** @param {BoxTable} table */
function recentSlaps(table) {
  const earlier = table.game.calls.slice(0, -1).reverse();
  if (!earlier.length) return null;
  return h(
    "section.card.recent",
    h("h2.eyebrow", say(table, "ui.recent")),
    h(
      "ol",
      earlier.map((call) =>
        h(
          "li",
          { key: call.number },
          playerChip(table, call.seat),
          h("span.muted", margin(table, call)),
          call.phase && phaseTag(table, call.phase),
        ),
      ),
    ),
  );
}

/**
 * @param {BoxTable} table
 * @param {Call} call
 */
function margin(table, { dead_heat, margin_ms }) {
  if (dead_heat.length) return say(table, "ui.dead_heat");
  if (margin_ms === null) return say(table, "ui.alone");
  // Tenths matter only in the closest races.
  return say(table, "ui.ahead", { ms: Number(margin_ms.toFixed(margin_ms < 10 ? 1 : 0)) });
}
