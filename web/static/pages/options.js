// A game's options, drawn from their description in /api/games.

import { h, houseBadge, seatDot, segmented, stepper, toggle } from "../kit/index.js";
import { t } from "../shell/language.js";

/** @import { Child, Fields, Table } from "../types.js" */
/**
 * @typedef {object} Option
 * @property {string} name
 * @property {"switch" | "choice" | "number"} kind
 * @property {any} default
 * @property {string[]} [choices]
 * @property {number} [min]
 * @property {number} [max]
 * @property {boolean} [whole]
 * @property {boolean} [list]
 * @property {boolean} [per_seat]
 * @property {boolean} [house]
 */

/**
 * @param {Table} table
 * @param {string} game
 * @param {Option[]} options
 * @param {Fields} changed The options that differ from their defaults. The form writes to it.
 * @param {string[]} names
 */
export function optionsForm(table, game, options, changed, names) {
  if (!options.length) return null;

  /** @param {Option} option */
  function field(option) {
    const label = t(`${game}.option.${option.name}`);
    const caption = [label, option.house && [" ", houseBadge(table)]];
    const value = changed[option.name] ?? option.default;
    const onchange = (/** @type {unknown} */ next) => (changed[option.name] = next);
    if (option.kind === "switch") return toggle({ label: caption, value, onchange });
    if (option.kind === "choice") {
      const choices = (option.choices ?? []).map((choice) => ({
        value: choice,
        label: t(`${game}.choice.${option.name}.${choice}`),
      }));
      return [h("p", caption), segmented({ label, value, choices, onchange })];
    }
    if (!option.list) return stepper(table, { ...bounds(option), label, caption, value, onchange });
    return numberList(table, option, { label, caption, value, onchange }, names);
  }

  return h(
    "section.options",
    h("h3.eyebrow", t("panel.setup.options")),
    options.map((option) => h("div.option", { key: option.name }, field(option))),
  );
}

/**
 * What the start command carries: untouched options are left to the table.
 * @param {Option[]} options
 * @param {Fields} changed
 * @param {number} seats
 */
export function chosenOptions(options, changed, seats) {
  const chosen = { ...changed };
  for (const option of options) {
    if (option.per_seat && option.name in chosen) {
      chosen[option.name] = forEachSeat(option, chosen[option.name], seats);
    }
  }
  return chosen;
}

/** @param {Option} option */
function bounds({ name, min, max, whole }) {
  const range = (max ?? 0) - (min ?? 0);
  // A very wide range is a duration, or else a number to be typed, such as a map's.
  const wideStep = name.endsWith("_ms") ? 100 : 1;
  const step = range <= 100 ? 1 : range <= 1000 ? 10 : wideStep;
  return { min: min ?? 0, max: max ?? Infinity, whole, step };
}

/**
 * @param {Option} option
 * @param {number[]} values
 * @param {number} seats
 */
function forEachSeat(option, values, seats) {
  const neutral = Math.max(0, option.min ?? 0);
  return Array.from({ length: seats }, (_, index) => values[index] ?? neutral);
}

/**
 * Folded away, since it is long and seldom wanted.
 * @param {Table} table
 * @param {Option} option
 * @param {{ label: string, caption: Child, value: number[], onchange: (value: number[]) => unknown }} field
 * @param {string[]} names
 */
function numberList(table, option, { label, caption, value, onchange }, names) {
  const values = option.per_seat ? forEachSeat(option, value, names.length) : value;
  const row = (/** @type {number} */ number, /** @type {number} */ index) => {
    const place = index + 1;
    const name = option.per_seat
      ? names[index] || t("player", { seat: place })
      : t("panel.setup.item", { place });
    return stepper(table, {
      ...bounds(option),
      label: `${label}, ${name}`,
      caption: h("span.chip", option.per_seat && seatDot(place), h("bdi.chip-name", name)),
      value: number,
      onchange: (next) => onchange(values.map((old, at) => (at === index ? next : old))),
    });
  };
  return h("details", h("summary", h("span", caption)), h("div.stack", values.map(row)));
}
