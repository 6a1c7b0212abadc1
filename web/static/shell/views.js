// Loads what the first screen does without: the sheets, and each game's view and styles.

import { button, h } from "../kit/index.js";
import { redraw, show } from "./app.js";
import { fileAddress, reloadOnce } from "./edition.js";
import { insist } from "./http.js";
import { t } from "./language.js";

/** @import { State, View } from "../types.js" */
/** @import { Page } from "./app.js" */
/** @typedef {typeof import("../pages/index.js")} Pages */

/** @type {Map<string, { view: View | null, styles: HTMLLinkElement }>} */
const loaded = new Map();
/** @type {Promise<Pages | null> | undefined} */
let pages;

/** @type {View} */
export const brokenView = {
  render: () =>
    h(
      "div.card.stack",
      h("p", t("panel.broken_view")),
      button(t("panel.reload"), () => location.reload(), { kind: "primary" }),
    ),
};

/** @param {string} game */
export function emblem(game) {
  return h("img.emblem", { key: game, src: fileAddress(`games/${game}/emblem.svg`), alt: "" });
}

/**
 * `view` is null until it has loaded.
 * @param {State} state
 */
export function viewFor({ wiring, game }) {
  const theme = wiring ? "wiring" : game.name;
  if (!loaded.has(theme)) {
    if (wiring) load(theme, "pages/wiring.js", "pages/wiring.css");
    else load(theme, `games/${theme}/view.js`, `games/${theme}/style.css`);
  }
  for (const [name, { styles }] of loaded) {
    const media = name === theme ? "all" : "not all";
    if (styles.media !== media) styles.media = media;
  }
  return { theme, view: loaded.get(theme)?.view ?? null };
}

/**
 * @param {string} theme
 * @param {string} script
 * @param {string} sheet
 */
async function load(theme, script, sheet) {
  const href = fileAddress(sheet);
  const styles = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  const styled = new Promise((onload, onerror) => Object.assign(styles, { onload, onerror }));
  document.head.append(styles);
  loaded.set(theme, { view: null, styles });
  const [view] = (await arrival(Promise.all([import(fileAddress(script)), styled]))) ?? [];
  loaded.set(theme, { view: view ?? brokenView, styles });
  redraw();
}

export function loadPages() {
  return (pages ??= arrival(import("../pages/index.js")));
}

/** @param {(pages: Pages) => Page} choose */
export function openPage(choose) {
  return openFrom(loadPages(), choose);
}

/**
 * A tap on what did not load always earns a reload, however recent the last one.
 * @template Code
 * @param {Promise<Code | null>} arriving
 * @param {(code: Code) => Page} choose
 */
export async function openFrom(arriving, choose) {
  const code = await arriving;
  if (code) show(choose(code));
  else reloadWhenReachable(() => location.reload());
}

/**
 * What was imported, or null if the link failed.
 * @template Code
 * @param {Promise<Code>} importing
 */
export async function arrival(importing) {
  try {
    return await importing;
  } catch (error) {
    console.warn("A part of the panel did not load", error);
    reloadWhenReachable(reloadOnce);
    return null;
  }
}

/**
 * A browser remembers a failed import until the page is reloaded.
 * @param {() => void} reload
 */
async function reloadWhenReachable(reload) {
  await insist("/api/state", undefined, Infinity);
  reload();
}
