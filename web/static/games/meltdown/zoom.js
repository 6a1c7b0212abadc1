// On a small screen the map closes in on the vehicle in play, so that its hexes fit a finger.

import { h } from "../../kit/index.js";

/** @import { MapTable } from "./types.js" */

const LENS = "M10.5 4a6.5 6.5 0 1 0 .01 0M15.5 15.5 21 21M7.5 10.5h6";

/**
 * This phone remembers one choice for when it drives, and another for when it watches.
 * @param {MapTable} table
 */
function situation(table) {
  return table.game.trips ? "zoomDriving" : "zoomWatching";
}

/** @param {MapTable} table */
export function isZoomed(table) {
  return table.ui[situation(table)] ?? Boolean(table.game.trips);
}

/** @param {MapTable} table */
export function zoomButton(table) {
  const zoomed = isZoomed(table);
  const label = table.t(zoomed ? "meltdown.map.zoom_out" : "meltdown.map.zoom_in");
  return h(
    "button.icon-button.zoom",
    { "aria-label": label, title: label, onclick: () => (table.ui[situation(table)] = !zoomed) },
    h(
      "svg.icon",
      { viewBox: "0 0 24 24", "aria-hidden": true },
      h("path", { d: zoomed ? LENS : `${LENS}M10.5 7.5v6` }),
    ),
  );
}

/**
 * Pans the map, and never the page, to bring something drawn on it to the middle.
 * @param {Element} mark
 */
export function centreOn(mark) {
  const frame = /** @type {Element} */ (mark.closest(".map-frame"));
  const [from, to] = [frame.getBoundingClientRect(), mark.getBoundingClientRect()];
  frame.scrollBy({
    left: to.x + to.width / 2 - (from.x + from.width / 2),
    top: to.y + to.height / 2 - (from.y + from.height / 2),
  });
}
