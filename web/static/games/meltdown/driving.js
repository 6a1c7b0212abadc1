// The controls for a move: choose a hex on the map, see what the trip does, then confirm.

import { bigButton, button, dock, h, seatClass, toggle } from "../../kit/index.js";
import { glyph } from "./art.js";
import { sum } from "./instruments.js";
import { choose, offer, plan, plannedRoute, trip } from "./plan.js";
import { HEALTHS, hexFacts, peopleWords, routeFacts } from "./words.js";

/** @import { MapTable, Move, Route } from "./types.js" */

/**
 * @param {MapTable} table
 * @param {Move} move
 */
export function cab(table, move) {
  const route = plannedRoute(table);
  return h(
    "section.card.cab",
    { class: seatClass(table, move.seat) },
    route ? preview(table, route) : (inspected(table) ?? [vehicleLine(table, move), doors(table)]),
  );
}

/**
 * What is in a hex that was tapped only to be looked at.
 * @param {MapTable} table
 */
export function inspected(table) {
  const { hex } = plan(table);
  if (hex === null) return null;
  return h(
    "ul.facts",
    table.game.trips && h("li.warn", table.t("meltdown.map.out_of_reach")),
    hexFacts(table, hex).map((fact) => h("li", fact)),
  );
}

/**
 * @param {MapTable} table
 * @param {Move} move
 */
function vehicleLine(table, move) {
  const { vehicles } = table.game.map;
  const own = vehicles.find(({ seat, kind }) => seat === move.seat && kind === move.kind);
  const people = own?.people ?? [];
  const seats = Array.from({ length: move.seats }, (_, seat) =>
    h("span", { class: { taken: seat < sum(people) } }, glyph("person")),
  );
  return h(
    "div.vehicle-line",
    glyph(move.kind),
    h(
      "p",
      h("strong", table.t("meltdown.map.hexes_left", { hexes: move.hexes_left })),
      h("span.muted", peopleWords(table, people)),
    ),
    h("span.seats", seats),
  );
}

/**
 * One passenger at a time, for those who want to choose.
 * @param {MapTable} table
 */
function doors(table) {
  if (!table.game.trips) return null;
  const steps = ["load", "unload"].flatMap((type) =>
    HEALTHS.map((health) => ({ type, health })).filter((step) => table.can(step)),
  );
  const door = (/** @type {{ type: string, health: string }} */ step) =>
    button(table.t(`meltdown.map.${step.type}`, { health: step.health }), () =>
      table.send(step, { repeatable: true }),
    );
  return steps.length > 0 && h("div.doors", steps.map(door));
}

/**
 * @param {MapTable} table
 * @param {Route} route
 */
function preview(table, route) {
  return [
    h(
      "ul.facts",
      routeFacts(table, route).map(({ text, tone }) => h("li", { class: tone }, text)),
    ),
    offer(table)?.direct &&
      toggle({
        label: table.t("meltdown.map.pick_up"),
        value: plan(table).pickUp,
        onchange: (value) => (plan(table).pickUp = value),
      }),
  ];
}

/**
 * Nothing here ends a move until a hex is chosen, so a double tap cannot end the next one.
 * @param {MapTable} table
 * @param {Move} move
 */
export function moveDock(table, move) {
  const { trips, map } = table.game;
  const route = plannedRoute(table);
  const label = (/** @type {string} */ name) => table.t(`meltdown.map.${name}`);
  if (!route) {
    return dock(
      bigButton(table, { label: label(trips ? "choose" : "bot_driving"), disabled: true }),
      trips &&
        button(label("stay"), () => choose(table, move.hex, true), { disabled: !trips.stay }),
    );
  }
  const finish = (/** @type {"fly_out" | "carry_on"} */ then) =>
    button(label(then), () => table.send(trip(route, then)));
  return dock(
    bigButton(table, {
      label: label(route.path.length ? "go" : "park"),
      command: trip(route, "park"),
      disabled: false,
    }),
    route.path.length > 0 ? finish("carry_on") : button(label("cancel"), () => choose(table, null)),
    map.airfields.includes(route.hex) && finish("fly_out"),
  );
}
