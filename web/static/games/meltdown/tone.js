// In a gentle game nobody dies: people go into a shelter.

/** @import { Fields } from "../../types.js" */
/** @import { AnyTable } from "./types.js" */

/**
 * A message that speaks of death, or its twin under `meltdown.gentle`.
 * @param {AnyTable} table
 * @param {string} key
 * @param {Fields} [fields]
 */
export function grim(table, key, fields) {
  return table.t(`meltdown.${table.game.gentle ? "gentle." : ""}${key}`, fields);
}

/** @param {AnyTable} table */
export function grimShape(table) {
  return table.game.gentle ? "shelter" : "skull";
}
