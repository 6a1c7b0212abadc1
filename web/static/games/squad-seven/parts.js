import { h } from "../../kit/index.js";

/** @import { Fields } from "../../types.js" */
/** @import { AnyTable } from "./types.js" */

const SPRITES = new URL("art.svg", import.meta.url).pathname;

export const SQUAD_SIZE = 7;

/**
 * A picture from art.svg. It is decoration: words beside it carry the meaning.
 * @param {string} name
 */
export function art(name) {
  const props = { class: `art-${name}`, key: name, "aria-hidden": true };
  return h("svg.art", props, h("use", { href: `${SPRITES}#${name}` }));
}

/**
 * @param {AnyTable} table
 * @param {string} key
 * @param {Fields} [fields]
 */
export function say(table, key, fields) {
  return table.t(`squad-seven.${key}`, fields);
}

/** @param {AnyTable} table */
export function seats(table) {
  return table.game.players.map((_, index) => index + 1);
}

/**
 * @param {AnyTable} table
 * @param {number} seat
 */
export function lampIsLit(table, seat) {
  return Boolean(table.state.lights.lamps[table.station(seat) - 1]);
}
