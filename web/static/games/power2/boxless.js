import { bigButton, dock, h, iconButton, sheet, toggle } from "../../kit/index.js";
import { coachPlans } from "./coach.js";
import { realDice } from "./real-dice.js";
import { finalScores, scoreboard, scoreSheet } from "./scores.js";
import { meters, tray } from "./tray.js";

/** @import { BoxlessTable } from "./types.js" */

const DICE = 7;

/** @param {BoxlessTable} table */
export function boxless(table) {
  const { game, ui } = table;
  const kept = game.throw.dice.flatMap(({ place }, index) => (place === "kept" ? [index + 1] : []));

  const keep = (/** @type {number[]} */ dice) => sendChoice(table, dice);
  // Quick taps build on the choice still on its way to the table, so that none is lost.
  const tap = (/** @type {number} */ number) => {
    /** @type {number[]} */
    const before = ui.choice ?? kept;
    if (before.includes(number)) return keep(before.filter((other) => other !== number));
    const dice = [...before, number];
    const spareDanger = game.roles[game.throw.dice[number - 1].face - 1] === "danger";
    return spareDanger ? table.send({ type: "keep", dice }, { repeatable: true }) : keep(dice);
  };

  const dice = h("div.stack.dice", tray(table, tap), meters(table));
  if (game.over) {
    return h("div.split.finished", h("div.stack", finalScores(table), scoreSheet(table)), dice);
  }
  return h(
    "div.power2.boxless",
    scoreboard(table, tools(table)),
    dice,
    h("div.stack.side", scoreSheet(table), coachPlans(table, kept, keep)),
    controls(table),
  );
}

/**
 * One request at a time, so that an earlier choice cannot overtake a later one.
 * @param {BoxlessTable} table
 * @param {number[]} dice
 */
async function sendChoice(table, dice) {
  const { ui } = table;
  const alreadySending = Boolean(ui.choice);
  ui.choice = dice;
  if (alreadySending) return;
  while (ui.choice) {
    const sent = ui.choice;
    const { ok } = await table.send({ type: "keep", dice: sent }, { repeatable: true });
    if (!ok || ui.choice === sent) ui.choice = null;
  }
}

/** @param {BoxlessTable} table */
function tools(table) {
  const { ui } = table;
  const title = table.t("power2.panel.sheet");
  return h(
    "div.tools",
    toggle({
      label: table.t("power2.option.coach"),
      value: table.game.coach,
      onchange: (on) => table.send({ type: "coach", on }),
    }),
    iconButton("list", title, () => (ui.sheetOpen = true)),
    ui.sheetOpen &&
      sheet(table, { title, onclose: () => (ui.sheetOpen = false) }, scoreSheet(table)),
  );
}

/** @param {BoxlessTable} table */
function controls(table) {
  const { throw: turn, advice } = table.game;
  const count = turn.rolls ? turn.dice.filter(({ place }) => place === "loose").length : DICE;
  const bank = [table.t("power2.panel.bank"), h("strong", turn.pays)];
  return dock(
    h(
      "button.big-button.bank",
      {
        class: { paying: turn.pays > 0 },
        "aria-disabled": !table.can("bank"),
        onclick: () => table.send({ type: "bank" }),
      },
      bank,
    ),
    bigButton(table, {
      label: [table.t("panel.roll"), h("small", rollNote(table, count, advice))],
    }),
    realDice(table, count),
  );
}

/**
 * @param {BoxlessTable} table
 * @param {number} count
 * @param {BoxlessTable["game"]["advice"]} advice
 */
function rollNote(table, count, advice) {
  const { dice } = table.game.throw;
  if (dice.length && !dice.some(({ place }) => place === "kept" || place === "forced")) {
    return table.t("power2.panel.keep_first");
  }
  if (!advice || advice.roll_worth === null) return table.t("power2.panel.count", { count });
  const fields = { worth: advice.roll_worth, risk: Math.round((advice.bust_chance ?? 0) * 100) };
  return table.t(fields.risk ? "power2.panel.risk" : "power2.panel.worth", fields);
}
