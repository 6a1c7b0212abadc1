// The screen's stand-ins for the arcade buttons.

import { h, seatClass, seatDot, segmented } from "../../kit/index.js";
import { lampIsLit, say, seats } from "./parts.js";

/** @import { Child, Command } from "../../types.js" */
/** @import { AnyTable } from "./types.js" */

/**
 * A seat's button. It acts as the finger lands, and shows that seat's lamp.
 * @param {AnyTable} table
 * @param {object} options
 * @param {number} options.seat
 * @param {Command | null} options.command Null while there is nothing to press it for.
 * @param {string} [options.kind]
 * @param {...Child} children
 */
export function pad(table, { seat, command, kind = "seat-pad" }, ...children) {
  const press = (/** @type {Event} */ event) => command && table.slap(command, event);
  return h(
    "button.pad",
    {
      key: seat,
      class: { [kind]: true, [seatClass(table, seat)]: true, lit: lampIsLit(table, seat) },
      "data-seat": seat,
      "aria-disabled": !command,
      onpointerdown: press,
      onkeydown: (event) => {
        if (event.key !== " " && event.key !== "Enter") return;
        event.preventDefault();
        return event.repeat || press(event);
      },
      // A screen reader or a switch clicks with no pointer.
      onclick: (event) => event.detail === 0 && press(event),
    },
    children,
  );
}

/**
 * The one big pad of a phone that belongs to a player.
 * @param {AnyTable} table
 * @param {number} seat
 * @param {Command | null} command
 */
export function ownPad(table, seat, command) {
  const word = say(table, command?.type === "press" ? "ui.press" : "ui.slap");
  return pad(table, { seat, command, kind: "own" }, word, h("bdi.own-name", table.name(seat)));
}

/**
 * The seat for which this phone slaps, or null on a screen that everybody shares.
 * @param {AnyTable} table
 */
export function ownSeat(table) {
  return table.game.slaps === "buttons" ? null : table.seat;
}

/** @param {AnyTable} table */
export function seatPicker(table) {
  if (table.game.slaps === "buttons") return null;
  const label = say(table, "ui.this_phone");
  const players = seats(table)
    .filter((seat) => !table.game.bots.includes(seat))
    .map((seat) => ({
      value: seat,
      label: [seatDot(table.station(seat)), h("bdi.unseen", table.name(seat))],
    }));
  return h(
    "div.seat-picker",
    h("span.eyebrow", { "aria-hidden": true }, label),
    segmented({
      label,
      value: table.seat,
      choices: [{ value: null, label: say(table, "ui.everybody") }, ...players],
      onchange: (seat) => table.sit(seat),
    }),
  );
}

/**
 * What bears on a seat's slaps: its handicap, and how well its phone knows the table's time.
 * @param {AnyTable} table
 * @param {number} seat
 */
export function timingNotes(table, seat) {
  const handicap = table.game.handicaps_ms[seat - 1];
  const phones = table.game.slaps === "buttons" ? [] : table.state.phones;
  const uncertainties = phones
    .filter((phone) => phone.seat === seat)
    .flatMap((phone) => phone.uncertainty_ms ?? []);
  const uncertainty = Math.ceil(Math.max(...uncertainties));
  return [
    handicap > 0 && h("span.note", say(table, "ui.handicap", { ms: handicap })),
    uncertainties.length > 0 &&
      h("span.note.uncertainty", say(table, "ui.uncertainty", { ms: uncertainty })),
  ];
}
