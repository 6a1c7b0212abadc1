import { bigButton, dock, enterResult, h, ring } from "../../kit/index.js";

/** @import { Table } from "../../types.js" */
/** @typedef {Table<{ sides: number, recent: number[] }>} DiceTable */

const SIDES = [2, 3, 4, 5, 6, 7, 8];

/** @param {DiceTable} table */
export function render(table) {
  const { sides, recent, spinning } = table.game;
  const result = spinning ? undefined : recent.at(-1);
  const die = h(
    "div.die",
    { key: `${sides} ${spinning}`, class: { tumbling: spinning } },
    outline(sides),
    h("span.ring-value", { class: { result } }, result),
  );
  return h(
    "div.split",
    ring(table, { centre: die }),
    h(
      "div.stack",
      h(
        "div.dice-bag",
        { role: "group", "aria-label": table.t("panel.dice.choose") },
        SIDES.map((each) => choice(table, each)),
      ),
      latestRolls(table),
      dock(bigButton(table), enterResult(table)),
    ),
  );
}

/**
 * A coin for the d2, a cube's face for the d6, and otherwise as many corners as faces.
 * @param {number} sides
 */
function outline(sides) {
  const corners = sides === 6 ? 4 : sides;
  const turn = sides === 6 || sides === 8 ? 0.5 : 0;
  const reach = { 3: 50, 4: 47, 6: 48 }[sides] ?? 44;
  const points = Array.from({ length: corners }, (_, index) => {
    const angle = ((index + turn) / corners) * 2 * Math.PI;
    const drop = sides === 3 ? 8 : 0;
    return `${(reach * Math.sin(angle)).toFixed(1)},${(drop - reach * Math.cos(angle)).toFixed(1)}`;
  });
  return h(
    "svg.die-outline",
    { viewBox: "-50 -50 100 100", "aria-hidden": true },
    sides === 2 ? h("circle", { r: 41 }) : h("polygon", { points: points.join(" ") }),
  );
}

/**
 * @param {DiceTable} table
 * @param {number} sides
 */
function choice(table, sides) {
  const command = { type: "choose_die", sides };
  const chosen = sides === table.game.sides;
  return h(
    "button",
    {
      "aria-pressed": chosen,
      "aria-disabled": !chosen && (table.game.spinning || !table.can(command)),
      onclick: () => !chosen && table.send(command),
    },
    outline(sides),
    `d${sides}`,
  );
}

/** @param {DiceTable} table */
function latestRolls({ game, t }) {
  const rolls = game.recent.map((value) => h("li", value)).reverse();
  return h(
    "section.dice-rolls",
    h("h2.eyebrow", t("panel.dice.latest")),
    rolls.length ? h("ol", rolls) : h("p.muted", t("panel.dice.none")),
  );
}
