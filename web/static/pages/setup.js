// The form that starts a game: its mode, its players and its options.

import { button, h, icon, iconButton, seatDot, segmented } from "../kit/index.js";
import { show } from "../shell/app.js";
import { t } from "../shell/language.js";
import { recall, remember } from "../shell/memory.js";
import { emblem } from "../shell/views.js";
import { chosenOptions, optionsForm } from "./options.js";
import { page, sendAndClose } from "./page.js";
import { rulesPage } from "./rules.js";

/** @import { Fields, Table } from "../types.js" */
/** @import { Page } from "../shell/app.js" */
/** @import { Option } from "./options.js" */
/** @typedef {{ mode: string, least: number, most: number, usual: number, options: Option[] }} Mode */
/** @typedef {{ name: string, modes: Mode[] }} Offer */
/** @typedef {{ id: number, name: string, bot: boolean }} Player */
/** @typedef {{ mode: Mode, players: Player[], regulars: string[], options: Fields, starting: boolean }} Draft */

const LONGEST_NAME = 24;
let playersMade = 0;

/**
 * @param {Offer} offer
 * @param {Table} opened
 * @param {Page} back
 */
export function setupPage(offer, { game }, back) {
  const seated = game.players.filter((name, index) => name && !game.bots.includes(index + 1));
  const regulars = seated.length ? seated : recall("names", /** @type {string[]} */ ([]));
  const mode =
    offer.modes.find((each) => each.mode === recall(`mode.${offer.name}`, "")) ?? offer.modes[0];
  /** @type {Draft} */
  const draft = { mode, players: [], regulars, options: {}, starting: false };
  chooseMode(draft, mode);

  /** @type {Page} */
  const setup = (table) => {
    const footer = button(t("panel.setup.start"), () => start(table, offer.name, draft), {
      kind: "primary",
      icon: "play",
      disabled: draft.starting,
    });
    const readRules = () => show(rulesPage(offer.name, draft.mode.mode, setup));
    const names = draft.players.map((player, index) => nameOf(draft, player, index + 1));
    return page(
      { title: t(`${offer.name}.title`), back, footer },
      offer.modes.length > 1 && modeChoice(offer, draft),
      h(
        "div.setup-mode",
        emblem(offer.name),
        h("p.muted", t(`${offer.name}.mode.${draft.mode.mode}`)),
        iconButton("book", t("panel.rules"), readRules),
      ),
      playersForm(draft),
      optionsForm(table, offer.name, draft.mode.options, draft.options, names),
    );
  };
  return setup;
}

/**
 * @param {Draft} draft
 * @param {Mode} mode
 */
function chooseMode(draft, mode) {
  const usual = mode.usual && (draft.regulars.length || mode.usual);
  const count = Math.max(mode.least, Math.min(mode.most, draft.players.length || usual));
  draft.mode = mode;
  draft.options = {};
  draft.players = draft.players.slice(0, count);
  while (draft.players.length < count) addPlayer(draft);
}

/** @param {Draft} draft */
function addPlayer({ players, regulars }) {
  const name = regulars.find((regular) => !players.some((player) => player.name === regular));
  players.push({ id: ++playersMade, name: name ?? "", bot: false });
}

/**
 * @param {Draft} draft
 * @param {Player} player
 */
function isBot(draft, player) {
  return player.bot && draft.mode.mode === "boxless";
}

/**
 * @param {Draft} draft
 * @param {Player} player
 * @param {number} seat
 */
function nameOf(draft, player, seat) {
  return isBot(draft, player) ? t("panel.setup.bot_name", { seat }) : player.name.trim();
}

/**
 * @param {Offer} offer
 * @param {Draft} draft
 */
function modeChoice(offer, draft) {
  return segmented({
    label: t("panel.setup.mode"),
    value: draft.mode,
    choices: offer.modes.map((value) => ({ value, label: t(`panel.mode.${value.mode}`) })),
    onchange: (mode) => chooseMode(draft, mode),
  });
}

/** @param {Draft} draft */
function playersForm(draft) {
  const { players, mode } = draft;
  return h(
    "section.stack.players",
    h("h3.eyebrow", t(`panel.setup.${mode.least ? "players" : "players_optional"}`, mode)),
    players.map((player, index) => playerRow(draft, player, index + 1)),
    players.length < mode.most &&
      button(t("panel.setup.add"), () => addPlayer(draft), { kind: "quiet", icon: "plus" }),
  );
}

/**
 * @param {Draft} draft
 * @param {Player} player
 * @param {number} seat
 */
function playerRow(draft, player, seat) {
  const bot = isBot(draft, player);
  const remove = () => (draft.players = draft.players.filter((other) => other !== player));
  return h(
    "div.player-row",
    { key: player.id },
    seatDot(seat),
    h("input", {
      value: bot ? nameOf(draft, player, seat) : player.name,
      disabled: bot,
      placeholder: t("player", { seat }),
      "aria-label": t("panel.setup.name", { seat }),
      dir: "auto",
      autocomplete: "off",
      autocapitalize: "words",
      spellcheck: "false",
      enterkeyhint: "done",
      // Not maxlength, which counts an emoji or a rare ideograph twice.
      oninput: ({ target }) => {
        player.name = [...target.value].slice(0, LONGEST_NAME).join("");
        if (player.name !== target.value) target.value = player.name;
      },
    }),
    draft.mode.mode === "boxless" &&
      h(
        "button.icon-button.bot-switch",
        {
          "aria-label": t("panel.setup.bot", { seat }),
          title: t("panel.setup.bot", { seat }),
          "aria-pressed": bot,
          onclick: () => (player.bot = !bot),
        },
        icon("bot"),
      ),
    iconButton("close", t("panel.setup.remove", { seat }), remove, {
      disabled: draft.players.length <= draft.mode.least,
    }),
  );
}

/**
 * @param {Table} table
 * @param {string} game
 * @param {Draft} draft
 */
async function start(table, game, draft) {
  const { mode, options } = draft.mode;
  const players = draft.players.map((player, index) => nameOf(draft, player, index + 1));
  const bots = draft.players.flatMap((player, index) => (isBot(draft, player) ? [index + 1] : []));
  const people = players.filter((name, index) => name && !bots.includes(index + 1));
  if (people.length) remember("names", people);
  remember(`mode.${game}`, mode);
  draft.starting = true;
  const chosen = chosenOptions(options, draft.options, players.length);
  await sendAndClose(table, { type: "start", game, mode, players, bots, options: chosen });
  draft.starting = false;
}
