// The final count with the box: four numbers for each player.

import { bigButton, button, dock, h, playerChip, stepper } from "../../kit/index.js";
import { COUNTED, sum } from "./instruments.js";

/** @import { BoxTable, Count } from "./types.js" */

const PEOPLE = 20;
const DRIVERS = 3;

/** @param {BoxTable} table */
export function countForm(table) {
  /** @type {Count[]} */
  const counts = (table.ui.counts ??= table.game.players.map(() =>
    Object.fromEntries(COUNTED.map((kind) => [kind, 0])),
  ));
  return h(
    "div.stack",
    counts.map((count, index) => playerCount(table, index + 1, count)),
    dock(
      bigButton(table, {
        label: table.t("meltdown.panel.rank_them"),
        command: { type: "score", players: counts },
        disabled: false,
      }),
    ),
    button(table.t("meltdown.panel.skip_count"), () => table.send({ type: "skip_count" }), {
      kind: "quiet",
    }),
  );
}

/**
 * @param {BoxTable} table
 * @param {number} seat
 * @param {Count} count
 */
function playerCount(table, seat, count) {
  const saved = sum(Object.values(count));
  const uncounted = PEOPLE - (saved - count.drivers);
  return h(
    "section.card.evacuees",
    h("h2", playerChip(table, seat), h("span", table.t("meltdown.panel.saved", { count: saved }))),
    COUNTED.map((kind) => {
      const caption = table.t(`meltdown.count.${kind}`);
      return stepper(table, {
        label: table.t("meltdown.panel.count_of", { seat, kind }),
        caption,
        value: count[kind],
        max: kind === "drivers" ? DRIVERS : count[kind] + uncounted,
        onchange: (value) => (count[kind] = value),
      });
    }),
  );
}
