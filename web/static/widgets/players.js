import { h } from "./dom.js";
import { labelledIcon } from "./icons.js";

/** @import { Child, Props, Table } from "../types.js" */

const COLOURS = 6;
const CREATURES = new URL("creatures.svg", import.meta.url).pathname;

/**
 * The class that sets `--seat` to a player's colour.
 * @param {Table<any>} table
 * @param {number} seat
 */
export function seatClass(table, seat) {
  return stationClass(table.station(seat));
}

/**
 * Past the sixth, the colours come round again.
 * @param {number} station
 */
function stationClass(station) {
  return `seat-${((station - 1) % COLOURS) + 1}`;
}

/**
 * A button's number on its colour.
 * @param {number} station
 */
export function seatDot(station) {
  return h("span.seat-dot", { class: stationClass(station), "aria-hidden": true }, station);
}

/**
 * A creature in a button's colour, or in grey. Inside a drawing, give it a place and a size.
 * @param {string} name
 * @param {number | null} station
 * @param {Props} [props]
 */
export function creature(name, station, props) {
  const look = { class: station ? stationClass(station) : "unseated", "aria-hidden": true };
  return h("svg.creature", { ...look, ...props }, h("use", { href: `${CREATURES}#${name}` }));
}

/**
 * A player's badge and pawn.
 * @param {Table<any>} table
 * @param {number} seat
 * @param {Props} [props]
 */
export function playerCreature(table, seat, props) {
  return creature(table.game.creatures[seat - 1], table.station(seat), props);
}

/**
 * The button whose colour a person has: in this game, or else in the next. Null if they sit out.
 * @param {Table<any>} table
 * @param {{ id: string }} person
 */
export function stationOf({ game, state, station }, { id }) {
  const seat = game.owners.indexOf(id) + 1;
  return seat ? station(seat) : state.lineup.indexOf(id) + 1 || null;
}

/**
 * A name that is cut short if it must be. The first words that it shares with another are cut
 * first, so that Jean-Paul and Jean-Luc never both read "Jean-…".
 * @param {string} name
 * @param {string[]} names Everybody's.
 */
export function playerName(name, names) {
  const heads = [...name.matchAll(/[ -](?=.)/g)].map(({ index }) => name.slice(0, index + 1));
  const shared = heads
    .filter((head) => names.some((other) => other !== name && other.startsWith(head.slice(0, -1))))
    .pop();
  if (!shared) return h("bdi.chip-name.clipped", name);
  const parts = [shared, name.slice(shared.length)].map((part) => h("span.clipped", part));
  return h("bdi.chip-name.in-parts", parts);
}

/**
 * @param {Table<any>} table
 * @param {number} seat
 * @param {{ active?: boolean, detail?: Child }} [options]
 */
export function playerChip(table, seat, { active = false, detail } = {}) {
  return h(
    "span.chip",
    {
      key: seat,
      class: { [seatClass(table, seat)]: true, active },
      "data-seat": seat,
      "aria-current": active || null,
    },
    playerCreature(table, seat),
    playerName(table.name(seat), table.game.players),
    table.game.bots.includes(seat) && labelledIcon("bot", table.t("panel.bot")),
    detail !== undefined && h("span.chip-detail.muted", detail),
  );
}

/** @param {{ game: { players: string[] } }} table */
export function seatsOf({ game }) {
  return game.players.map((_, index) => index + 1);
}

/**
 * Whether this screen has the controls for a seat.
 * @param {Table<any>} table
 * @param {number | null} seat
 */
export function playsHere(table, seat) {
  return seat !== null && !table.watching && !table.game.bots.includes(seat) && table.mayMove(seat);
}
