import { announce } from "./announcer.js";
import { redraw, redrawAfter } from "./app.js";
import { keepClock, phone, releaseClock } from "./clock.js";
import { revisionTapped, send, sendOnce, slap } from "./commands.js";
import { catalogue, t } from "./language.js";
import { recall, remember } from "./memory.js";
import { eventKey } from "./wording.js";

/** @import { Command, Fields, State, Table } from "../types.js" */

const SYNONYMS = new Set(["roll", "spin"]);

/** @type {{ game: unknown, ui: Fields }} */
let scratch = { game: null, ui: {} };
/** When this phone first saw the game's clock at its latest reading. */
let arrival = { reading: "", at: 0 };

/**
 * What one render is handed.
 * @param {State} state
 * @returns {Table}
 */
export function tableFor(state) {
  const { game } = state;
  if (scratch.game !== game.id) scratch = { game: game.id, ui: {} };
  const reading = `${state.run} ${state.revision} ${game.elapsed_s}`;
  if (arrival.reading !== reading) arrival = { reading, at: performance.now() };
  releaseClock();

  const arrivedAt = arrival.at;
  // Moves on with this render's own commands, so that one handler can send several in a row.
  let revision = state.revision;
  const all = (/** @type {string | Fields} */ wanted) =>
    state.actions.filter((action) => matches(action, wanted));

  return {
    state,
    game,
    language: catalogue.language,
    t: (key, fields) => t(key, fields, game.players),
    tell: (event) => t(eventKey(catalogue, game.name, event), event, game.players),
    name: (seat) => game.players[seat - 1] || t("player", { seat }),
    station: (seat) => game.stations[seat - 1] ?? seat,
    all,
    find: (wanted) => all(wanted)[0],
    can: (wanted) => all(wanted).length > 0,
    async send(command, { repeatable = false } = {}) {
      const answer = await (repeatable
        ? send(command)
        : sendOnce(command, revisionTapped(revision)));
      if (answer.ok) revision = answer.body.revision;
      return answer;
    },
    slap,
    keepClock,
    phone,
    seat: chosenSeat(state),
    mayMove: () => true,
    watching: false,
    pending: () => [],
    sit(seat) {
      remember("seat", { seat, company: company(state) });
      redraw();
    },
    ui: scratch.ui,
    redraw: redrawAfter,
    elapsed() {
      if (game.paused || game.over) return game.elapsed_s;
      return game.elapsed_s + (performance.now() - arrivedAt) / 1000;
    },
    announce,
  };
}

/**
 * @param {Command} action
 * @param {string | Fields} wanted
 */
function matches(action, wanted) {
  /** @type {Fields} */
  const { type = action.type, ...fields } = typeof wanted === "string" ? { type: wanted } : wanted;
  const sameType = type === action.type || (SYNONYMS.has(type) && SYNONYMS.has(action.type));
  const same = (/** @type {string} */ field) =>
    JSON.stringify(action[field] ?? null) === JSON.stringify(fields[field] ?? null);
  return sameType && Object.keys(fields).every(same);
}

/**
 * A phone keeps its seat for as long as the same people play, through a rematch too.
 * @param {State} state
 */
function company({ game }) {
  return JSON.stringify([game.name, game.mode, game.players, game.bots]);
}

/** @param {State} state */
function chosenSeat(state) {
  const chosen = recall("seat", { seat: null, company: "" });
  return chosen.company === company(state) ? chosen.seat : null;
}
