// Everything around a game's view.

import { button, h, icon, iconButton, seatDot } from "../kit/index.js";
import { logPage } from "../pages/log.js";
import { menuPage } from "../pages/menu.js";
import { pickerPage } from "../pages/picker.js";
import { rulesPage } from "../pages/rules.js";
import { app, show } from "./app.js";
import { t } from "./language.js";
import { brokenView, emblem } from "./views.js";
import { virtualTable } from "./virtual.js";

/** @import { Table, View } from "../types.js" */

const CONFETTI = 18;

/**
 * @param {Table} table
 * @param {View | null} view
 */
export function frame(table, view) {
  const { state, game } = table;
  const playing = !state.wiring;
  const paused = playing && game.paused;
  const key = playing ? game.id : "wiring";
  return [
    h(
      "div.screen",
      header(table),
      h(
        "main",
        { tabindex: -1 },
        linkWarning(),
        notices(table),
        tableMenu(table),
        playing && (game.over ? winnerBanner(table) : promptLine(table)),
        h(
          "div.stage",
          h("div.view", { key, inert: paused }, view && rendered(view, table)),
          paused && pauseOverlay(table),
        ),
      ),
    ),
    h("footer.foot", state.mock && virtualTable(table), bar(table)),
    app.page?.(table),
  ];
}

export function splash() {
  return h(
    "main.doorstep",
    h("img.logo", { src: "/static/logo.svg", alt: "" }),
    h("h1", "Table Companion"),
    h(
      "p.muted",
      { role: "status" },
      t(`panel.link.${app.link === "full" ? "full" : "connecting"}`),
    ),
  );
}

/**
 * A fault in one view must leave undo and the menu within reach.
 * @param {View} view
 * @param {Table} table
 */
function rendered(view, table) {
  try {
    return view.render(table);
  } catch (error) {
    console.error(error);
    return brokenView.render(table);
  }
}

/** @param {Table} table */
function header({ game, state }) {
  if (state.wiring) {
    const logo = h("img.emblem", { src: "/static/logo.svg", alt: "" });
    return h("header.head", logo, h("h1", t("wiring.title")));
  }
  return h(
    "header.head",
    emblem(game.name),
    h("h1", t(`${game.name}.title`)),
    iconButton("book", t("panel.rules"), () => show(rulesPage(game.name, game.mode))),
    button(t("panel.games"), () => show(pickerPage()), { kind: "quiet" }),
  );
}

function linkWarning() {
  const down = app.link === "stale" || app.link === "full";
  return h(
    "div.link.neutral",
    { role: "status", class: { down } },
    down && h("p", icon("warning"), t(`panel.link.${app.link}`)),
  );
}

/** @type {Set<string>} */
const dismissed = new Set();

/** @param {Table} table */
function notices(table) {
  const texts = table.state.notices.map(({ key, fields }) => table.t(key, fields));
  // A fault that has cleared is news again if it comes back.
  for (const text of dismissed) if (!texts.includes(text)) dismissed.delete(text);
  const notice = (/** @type {string} */ text) =>
    h(
      "div.notice",
      { key: text },
      icon("warning"),
      h("p", text),
      iconButton("close", t("panel.dismiss"), () => dismissed.add(text)),
    );
  const shown = texts.filter((text) => !dismissed.has(text));
  return h("div.notices.neutral", { role: "status" }, shown.map(notice));
}

/** @param {Table} table */
function tableMenu({ state: { menu }, t }) {
  if (!menu) return null;
  return h(
    "section.table-menu.neutral",
    h("span.medal", menu.place || icon("menu")),
    h(
      "div",
      h("h2.eyebrow", t("panel.table_menu")),
      h("p.table-menu-text", t(menu.text.key, menu.text.fields)),
    ),
  );
}

/** @param {Table} table */
function promptLine({ game: { prompt, paused }, t }) {
  return h("p.prompt", { class: { paused } }, prompt && t(prompt.key, prompt.fields));
}

/** @param {Table} table */
function winnerBanner(table) {
  const { winners } = table.game;
  // The game's own wording of its ending, if the log still has it.
  const ending = table.state.log.filter((event) => event.type === "over").pop();
  const variant = winners.length ? "shared" : "nobody";
  const plain = { type: "over", winners, ...(winners.length !== 1 && { variant }) };
  const flake = (/** @type {unknown} */ _, /** @type {number} */ index) =>
    h("i", {
      class: `seat-${(index % 6) + 1}`,
      style: { "--n": index, "--lag": (index * 7) % 11 },
    });
  return h(
    "section.banner",
    winners.length > 0 && h("div.confetti", Array.from({ length: CONFETTI }, flake)),
    h(
      "div.banner-news",
      h("span.medal.banner-prize", icon(winners.length ? "trophy" : "flag")),
      h("h2", table.tell(ending ?? plain)),
      h("span.banner-seats", winners.map(table.station).map(seatDot)),
    ),
    h(
      "div.banner-next",
      button(t("panel.rematch"), () => table.send({ type: "rematch" }), { kind: "primary" }),
      button(t("panel.another_game"), () => show(pickerPage())),
    ),
  );
}

/** @param {Table} table */
function pauseOverlay(table) {
  const resume = () => table.send({ type: "resume" });
  return h(
    "div.pause",
    h(
      "div.pause-card",
      h("span.pause-sign", icon("pause")),
      h("h2", t("panel.paused")),
      h("button.big-button", { onclick: resume }, icon("play"), t("panel.resume")),
    ),
  );
}

/** @param {Table} table */
function bar(table) {
  const { state, game } = table;
  const undo = !state.wiring && state.undo;
  const what = undo && (undo.event ? table.tell(undo.event) : undo.label);
  const pausable = !state.wiring && game.clocked && !game.paused && !game.over;
  return h(
    "nav.bar",
    { "aria-label": t("panel.table_controls") },
    h(
      "button.undo",
      {
        "aria-disabled": !undo || game.spinning,
        "aria-label": what ? t("panel.undo_named", { what }) : null,
        onclick: () => table.send({ type: "undo" }),
      },
      icon("undo"),
      h("span.undo-words", h("b", t("panel.undo")), what && [" ", h("span", what)]),
    ),
    pausable &&
      keyed(
        "pause",
        iconButton("pause", t("panel.pause"), () => table.send({ type: "pause" })),
      ),
    keyed(
      "log",
      iconButton("log", t("panel.log"), () => show(logPage)),
    ),
    keyed(
      "menu",
      iconButton("menu", t("panel.menu"), () => show(menuPage)),
    ),
  );
}

/**
 * Keeps a button, and the focus on it, when its neighbour comes or goes.
 * @param {string} key
 * @param {import("../types.js").VNode} node
 */
function keyed(key, node) {
  return h("span", { key }, node);
}
