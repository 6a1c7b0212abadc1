/** @import { PadTable } from "./types.js" */

/**
 * Whether the turn under way is played on this screen.
 * @param {PadTable} table
 */
export function playsHere(table) {
  const { turn, bots } = table.game;
  return turn !== null && !table.watching && !bots.includes(turn) && table.mayMove(turn);
}
