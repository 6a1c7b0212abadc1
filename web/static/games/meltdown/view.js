import { boxView } from "./box.js";
import { boxlessView } from "./boxless.js";

/** @import { Table } from "../../types.js" */

/** @param {Table<any>} table */
export function render(table) {
  return table.game.mode === "box" ? boxView(table) : boxlessView(table);
}
