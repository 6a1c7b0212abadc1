// The dice kept from this roll, with this phone's taps that the table has yet to answer.

/** @import { BoxlessTable } from "./types.js" */

/** @param {BoxlessTable} table */
function thisRoll({ game }) {
  return `${game.sheet.flat().length}/${game.throw.rolls}`;
}

/**
 * @param {BoxlessTable} table
 * @returns {number[]} The dice's numbers, in order.
 */
export function chosen(table) {
  const { dice } = table.game.throw;
  const sent = table.ui.tappedRoll === thisRoll(table) ? table.pending("keep").at(-1) : undefined;
  return dice.flatMap(({ face, place }, index) => {
    const isKept = sent ? sent.dice.includes(index + 1) : place === "kept";
    return isKept && table.game.roles[face - 1] !== "danger" ? [index + 1] : [];
  });
}

/**
 * @param {BoxlessTable} table
 * @param {number[]} dice
 */
export function keep(table, dice) {
  table.ui.tappedRoll = thisRoll(table);
  return table.send({ type: "keep", dice });
}

/**
 * @param {BoxlessTable} table
 * @param {number} number
 */
export function tapDie(table, number) {
  const before = chosen(table);
  const others = before.filter((other) => other !== number);
  return keep(table, before.includes(number) ? others : [...before, number]);
}
