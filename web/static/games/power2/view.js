import { box } from "./box.js";
import { boxless } from "./boxless.js";

/** @import { Table } from "../../types.js" */

/** @param {Table<any>} table */
export function render(table) {
  return table.game.mode === "box" ? box(table) : boxless(table);
}
