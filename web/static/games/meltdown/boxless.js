// Without the box: the map, with the desk beside or under it.

import { h, playerChip, ring, seatClass } from "../../kit/index.js";
import { glyph, healthMark, shape, token } from "./art.js";
import { cab, inspected, moveDock } from "./driving.js";
import { finalRanking, readouts, rollDock, sum } from "./instruments.js";
import { hexMap } from "./map.js";
import { zoomButton } from "./zoom.js";

/** @import { Child } from "../../types.js" */
/** @import { MapTable } from "./types.js" */

const NEWS = new Set([
  ...["erupted", "no_eruption", "repaired", "no_repair", "warning", "meltdown"],
  ...["rescued", "flown_out", "sickness", "sickened", "died", "driver_died", "deserted"],
]);
const NEWS_LINES = 3;

/** @param {MapTable} table */
export function boxlessView(table) {
  const { move, over } = table.game;
  const desk = over
    ? [finalRanking(table), legend(table)]
    : [
        move && cab(table, move),
        h("section.card.news", ring(table), (!move && inspected(table)) || news(table)),
        standings(table),
        legend(table),
        move ? moveDock(table, move) : rollDock(table),
      ];
  return h(
    "div.split.evacuation",
    { class: { over } },
    h(
      "div.stack.theatre",
      h("div.map-head", readouts(table), zoomButton(table)),
      headline(table),
      hexMap(table),
    ),
    h("div.stack", desk),
  );
}

/** @param {MapTable} table */
function latestNews(table) {
  const events = table.state.log.filter((event) => NEWS.has(event.type));
  return events.slice(-NEWS_LINES).reverse();
}

/**
 * During a move, a small screen has the news out of sight, and often the reactor too.
 * @param {MapTable} table
 */
function headline(table) {
  const [event] = latestNews(table);
  return table.game.move && event && h("p.headline", { "aria-hidden": true }, table.tell(event));
}

/** @param {MapTable} table */
function news(table) {
  const latest = latestNews(table);
  if (!latest.length) return h("p.muted", table.t("meltdown.map.briefing"));
  return h(
    "ol",
    latest.map((event) => h("li", { key: event.n }, table.tell(event))),
  );
}

/**
 * @param {Child} drawing
 * @param {string} [classes]
 */
function sample(drawing, classes) {
  return h(
    "svg.sample",
    { viewBox: "-12 -12 24 24", class: classes, "aria-hidden": true },
    drawing,
  );
}

/** @param {MapTable} table */
function standings(table) {
  const { order, move, map, evacuees, dead } = table.game;
  const row = (/** @type {number} */ seat) => {
    const groups = [...map.crowds, ...map.vehicles].filter((group) => group.seat === seat);
    return h(
      "tr",
      { key: seat, class: seatClass(table, seat) },
      h("th.who", { scope: "row" }, playerChip(table, seat, { active: seat === move?.seat })),
      h(
        "td",
        sample(token(table.station(seat), null)),
        sum(groups.flatMap(({ people }) => people)),
      ),
      h("td", dead[seat - 1]),
      h("td", evacuees[seat - 1].saved),
    );
  };
  return h(
    "section.card.standings",
    h(
      "table.ranking",
      h("caption.unseen", table.t("meltdown.panel.order")),
      h(
        "thead",
        h(
          "tr",
          h("th.who", { scope: "col" }, table.t("panel.player")),
          ["waiting", "lost", "saved"].map((name) =>
            h("th", { scope: "col" }, table.t(`meltdown.count.${name}`)),
          ),
        ),
      ),
      h("tbody", order.map(row)),
    ),
  );
}

/** @param {MapTable} table */
function legend(table) {
  const large = (/** @type {Child} */ mark) => h("g", { transform: "scale(2)" }, mark);
  /** @type {[Child, string][]} */
  const entries = [
    [sample(token(table.station(1), 3), seatClass(table, 1)), "key_people"],
    [sample(h("g.passengers", token(table.station(1), 2)), seatClass(table, 1)), "key_passengers"],
    [sample(large(healthMark(1, false))), "key_ill"],
    [sample(large(healthMark(2, false))), "key_very_ill"],
    [sample(large(healthMark(0, true))), "key_doomed"],
    [sample(h("circle.dot", { r: 4 })), "key_dose"],
    [sample(h("path.hazard", { d: "M-10-1 3-10M-10 8 10-6M-2 11 10 3" })), "key_hazard"],
    [sample(shape("plane"), "plane"), "airfield"],
    [glyph("skull"), "key_grave"],
  ];
  return h(
    "details.card.legend",
    h("summary", table.t("meltdown.map.key", { number: String(table.game.map.number) })),
    h(
      "ul",
      entries.map(([picture, name]) => h("li", picture, table.t(`meltdown.map.${name}`))),
    ),
  );
}
