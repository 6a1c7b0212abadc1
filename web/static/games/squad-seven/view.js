import { boxMission } from "./box.js";
import { boxlessMission } from "./boxless.js";
import { debriefing } from "./count.js";

/** @import { BoxTable, BoxlessTable } from "./types.js" */

/** @param {BoxTable & BoxlessTable} table */
export function render(table) {
  if (!table.game.live) return debriefing(table);
  return table.game.mode === "box" ? boxMission(table) : boxlessMission(table);
}
