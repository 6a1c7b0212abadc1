import { boxMission } from "./box.js";
import { boxlessMission } from "./boxless.js";
import { debriefing } from "./count.js";

/** @import { BoxTable, BoxlessTable } from "./types.js" */

/** @param {BoxTable & BoxlessTable} table */
export function render(table) {
  const { stage, mode } = table.game;
  const isBack = stage === "count" || stage === "over" || (stage === "shoot_off" && mode === "box");
  if (isBack) return debriefing(table);
  return mode === "box" ? boxMission(table) : boxlessMission(table);
}
