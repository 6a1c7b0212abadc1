// After the helicopter: the count, the shoot-off and the ranking.

import { button, h, icon, playerChip, ranking, stepper } from "../../kit/index.js";
import { SQUAD_SIZE, art, say, seats } from "./parts.js";
import { scene } from "./scene.js";

/** @import { AnyTable, Tally } from "./types.js" */

const CARRIED_EACH = 3;
const TREASURE_CARDS = 48;

/** @param {AnyTable} table */
export function debriefing(table) {
  const counting = table.game.stage === "count";
  return h(
    "div.split.debriefing",
    scene(table, art("helicopter")),
    h("div.stack", counting ? countForm(table) : [shootOffList(table), results(table)]),
  );
}

/** @param {AnyTable} table */
function countForm(table) {
  table.ui.tallies ??= seats(table).map(() => ({ alive: SQUAD_SIZE, treasures: 0 }));
  /** @type {Tally[]} */
  const players = table.ui.tallies;
  const total = players.reduce((sum, { treasures }) => sum + treasures, 0);
  return [
    h(
      "div.card.tallies",
      h(
        "div.tally-heads",
        { "aria-hidden": true },
        h("span", art("adventurer"), say(table, "ui.alive")),
        h("span", art("gem"), say(table, "ui.treasures")),
      ),
      players.map((tally, index) => tallyRow(table, index + 1, tally)),
    ),
    total > TREASURE_CARDS &&
      h("p.too-many", { role: "status" }, say(table, "ui.too_many", { total })),
    h(
      "div.count-done",
      button(say(table, "ui.rank"), () => table.send({ type: "score", players }), {
        kind: "primary",
        icon: "trophy",
      }),
      button(say(table, "ui.skip_count"), () => table.send({ type: "skip_count" }), {
        kind: "quiet",
      }),
    ),
  ];
}

/**
 * @param {AnyTable} table
 * @param {number} seat
 * @param {Tally} tally
 */
function tallyRow(table, seat, tally) {
  const field = (/** @type {keyof Tally} */ name, /** @type {number} */ max) =>
    stepper(table, {
      label: say(table, `ui.${name}_of`, { seat }),
      caption: null,
      value: tally[name],
      max,
      onchange: (value) => (tally[name] = value),
    });
  const count = Math.min(tally.treasures, CARRIED_EACH * tally.alive);
  const carried = tally.alive ? say(table, "ui.carries", { count }) : say(table, "ui.out");
  return h(
    "section.tally",
    h("h2", playerChip(table, seat), h("span.carried", carried)),
    field("alive", SQUAD_SIZE),
    field("treasures", TREASURE_CARDS),
  );
}

/** @param {AnyTable} table */
function shootOffList(table) {
  const { shoot_off, over } = table.game;
  if (!shoot_off || over) return null;
  return h(
    "section.card.shoot-off",
    h("h2", say(table, "ui.shoot_off", { round: shoot_off.round })),
    h("p.muted", say(table, "ui.shoot_off_rule")),
    h(
      "ul",
      shoot_off.seats.map((seat) =>
        h("li", { key: seat }, playerChip(table, seat), shot(table, seat, shoot_off.hits[seat])),
      ),
    ),
  );
}

/**
 * @param {AnyTable} table
 * @param {number} seat
 * @param {boolean | undefined} fell
 */
function shot(table, seat, fell) {
  const word = (/** @type {boolean} */ hit) => say(table, hit ? "ui.hit" : "ui.missed");
  if (fell !== undefined) return h("span.fell", icon(fell ? "check" : "close"), word(fell));
  return h(
    "div.row",
    { role: "group", "aria-label": table.name(seat) },
    [true, false].map((hit) =>
      button(word(hit), () => table.send({ type: "shot", seat, hit }), {
        kind: hit ? "primary" : undefined,
      }),
    ),
  );
}

/** @param {AnyTable} table */
function results(table) {
  const { tallies, scores, places, won_by, winners } = table.game;
  if (!tallies) return h("p.card.muted", say(table, "ui.not_counted"));
  const rows = seats(table)
    .sort((one, other) => places[one - 1] - places[other - 1])
    .map((seat) => ({
      seat,
      rank: places[seat - 1],
      cells: [tallies[seat - 1].alive, tallies[seat - 1].treasures, scores[seat - 1]],
    }));
  const columns = [
    [art("adventurer"), h("span.unseen", say(table, "ui.alive"))],
    [art("gem"), h("span.unseen", say(table, "ui.treasures"))],
    say(table, "ui.carried"),
  ];
  return h(
    "section.card",
    ranking(table, { caption: say(table, "ui.results"), columns, rows }),
    won_by && h("p.muted.tie-break", say(table, `ui.won_by.${won_by}`, { seat: winners[0] })),
  );
}
