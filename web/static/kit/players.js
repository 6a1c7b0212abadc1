import { h } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Child, Table } from "../types.js" */

const COLOURS = 6;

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
      "aria-current": active || null,
    },
    seatDot(table.station(seat)),
    h("bdi.chip-name", table.name(seat)),
    table.game.bots.includes(seat) && [icon("bot"), h("span.unseen", table.t("panel.bot"))],
    detail !== undefined && h("span.chip-detail", detail),
  );
}

/**
 * Players in the order given, with a crown on each winner.
 * @param {Table<any>} table
 * @param {object} options
 * @param {string} options.caption
 * @param {Child[]} options.columns The headings of the cells. The last column is the bold one.
 * @param {{ seat: number, cells: Child[], rank?: number }[]} options.rows Give `rank` for ties.
 */
export function ranking(table, { caption, columns, rows }) {
  const crown = [icon("crown"), h("span.unseen", table.t("panel.winner"))];
  return h(
    "table.ranking",
    h("caption", caption),
    h(
      "thead",
      h(
        "tr",
        h("th.rank", { scope: "col" }, h("span.unseen", table.t("panel.rank"))),
        h("th.who", { scope: "col" }, table.t("panel.player")),
        columns.map((heading) => h("th", { scope: "col" }, heading)),
      ),
    ),
    h(
      "tbody",
      rows.map(({ seat, cells, rank }, index) => {
        const winner = table.game.winners.includes(seat);
        return h(
          "tr",
          { key: seat, class: { winner } },
          h("td.rank", winner ? crown : (rank ?? index + 1)),
          h("th.who", { scope: "row" }, playerChip(table, seat)),
          cells.map((cell) => h("td", cell)),
        );
      }),
    ),
  );
}
