// The console's small screen: a contest, an attempt, or the latest news.

import { h, icon, playerChip } from "../../kit/index.js";
import { numeral } from "./art.js";

/** @import { Child, LogEvent } from "../../types.js" */
/** @import { AnyTable, Contest } from "./types.js" */

const TRIES = [1, 2, 3];
const NOT_NEWS = ["spun", "contest_spun", "started", "paused", "resumed"];
const VERDICTS = ["goes_first", "battle_won", "attempt_passed", "attempt_failed", "race_won"];
const FRESH_STARTS = ["spun", "undone", "cancelled", "spin_off", "battle", "challenge"];

/**
 * @param {string} title
 * @param {...Child} children
 */
export function screen(title, ...children) {
  return h("section.six-screen", h("h2", title), children);
}

/**
 * @param {AnyTable} table
 * @param {Contest} contest
 * @param {Child} [verdict]
 */
export function contestScreen(table, { kind, spins, tied_on, winner }, verdict) {
  const next = spins.find(({ value }) => value === null)?.seat;
  const tied = tied_on && !winner && table.t("six-million.panel.tied", { value: tied_on });
  return screen(
    tied || table.t(`six-million.panel.${kind}`),
    h(
      "ul.six-duel",
      { class: { crowded: spins.length > 2 } },
      spins.map(({ seat, value }) =>
        h(
          "li",
          { key: seat, class: { next: seat === next, won: seat === winner } },
          numeral(value),
          playerChip(table, seat),
          seat === winner && icon("crown"),
        ),
      ),
    ),
    verdict,
  );
}

/**
 * @param {AnyTable} table
 * @param {number} seat
 */
export function attemptScreen(table, seat) {
  const { assignment, attempt } = table.game.agents[seat - 1];
  const needed = table.game.needed[assignment - 1];
  const stake = attempt === TRIES.length ? "stake_last" : "stake";
  return screen(
    table.t("six-million.panel.assignment", { assignment }),
    h(
      "div.six-target",
      h("span.six-needed", numeral(needed), "+"),
      h(
        "div",
        h(
          "p.six-tries",
          TRIES.map((each) => h("i", { class: { on: each <= attempt } })),
          table.t("six-million.panel.try", { attempt }),
        ),
        h("p", table.t(`six-million.panel.${stake}`)),
      ),
    ),
  );
}

/**
 * The race's latest events, oldest first.
 * @param {AnyTable} table
 * @param {number} most
 */
export function newsLines(table, most) {
  const news = table.state.log.filter(({ type }) => !NOT_NEWS.includes(type));
  return news.slice(-most).map((event) => line(table, event));
}

/**
 * What the latest spin decided, until something takes it back.
 * @param {AnyTable} table
 */
export function verdictLines(table) {
  const { log } = table.state;
  const from = log.map(({ type }) => FRESH_STARTS.includes(type)).lastIndexOf(true);
  const verdicts = log.slice(from + 1).filter(({ type }) => VERDICTS.includes(type));
  return verdicts.map((event) => line(table, event));
}

/**
 * @param {AnyTable} table
 * @param {LogEvent} event
 */
function line(table, event) {
  return h("p.six-line", { key: event.n }, table.tell(event));
}
