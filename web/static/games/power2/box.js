import { h, playerChip } from "../../kit/index.js";
import { facesOf } from "./die.js";
import { finalScores, scoreboard, scoreSheet } from "./scores.js";
import { playsHere } from "./turn.js";

/** @import { BoxTable, Role } from "./types.js" */

/** @param {BoxTable} table */
export function box(table) {
  const { turn, possible } = table.game;
  if (turn === null) return h("div.split.finished", finalScores(table), scoreSheet(table));
  const key = (/** @type {number} */ points) =>
    h(
      "button.mark",
      {
        class: { blank: !points },
        "aria-disabled": !table.can("mark"),
        onclick: () => table.send({ type: "mark", points }),
      },
      points,
    );
  return h(
    "div.power2.box",
    { class: { onlooking: !playsHere(table) } },
    scoreboard(table),
    h("div.stack.side", scoreSheet(table), legend(table)),
    playsHere(table) &&
      h(
        "section.marks.felt",
        { "aria-labelledby": "marks-title" },
        h(
          "h2",
          { id: "marks-title" },
          playerChip(table, turn),
          table.t("power2.panel.scores_what"),
        ),
        h("div.mark-keys", { "data-count": possible.length }, possible.map(key)),
      ),
  );
}

/** @param {BoxTable} table */
function legend(table) {
  /** @type {(name: string, ...roles: Role[]) => ReturnType<typeof h>} */
  const entry = (name, ...roles) =>
    h("div", h("dt", table.t(`power2.panel.${name}`)), h("dd", facesOf(table, ...roles)));
  return h(
    "dl.legend",
    entry("gains", "gain", "wild"),
    entry("validators", "validator", "wild"),
    entry("danger", "danger"),
  );
}
