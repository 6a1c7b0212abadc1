// Loads a game's view and styles when it first comes to the table.

import { button, h } from "../kit/index.js";
import { redraw } from "./app.js";
import { insist } from "./http.js";
import { t } from "./language.js";
import { recall, remember } from "./memory.js";

/** @import { State, View } from "../types.js" */

const RELOAD_AT_MOST_EVERY_MS = 60_000;

/** @type {Map<string, { view: View | null, styles: HTMLLinkElement }>} */
const loaded = new Map();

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
  return h("img.emblem", { key: game, src: `/static/games/${game}/emblem.svg`, alt: "" });
}

/**
 * `view` is null until it has loaded.
 * @param {State} state
 */
export function viewFor({ wiring, game }) {
  const theme = wiring ? "wiring" : game.name;
  if (!loaded.has(theme)) {
    if (wiring) load(theme, "/static/pages/wiring.js", "/static/pages/wiring.css");
    else load(theme, `/static/games/${theme}/view.js`, `/static/games/${theme}/style.css`);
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
 * @param {string} href
 */
async function load(theme, script, href) {
  const styles = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  const styled = new Promise((onload, onerror) => Object.assign(styles, { onload, onerror }));
  document.head.append(styles);
  loaded.set(theme, { view: null, styles });
  try {
    const [view] = await Promise.all([import(script), styled]);
    loaded.set(theme, { view, styles });
  } catch (error) {
    console.error(`The ${theme} view did not load`, error);
    loaded.set(theme, { view: brokenView, styles });
    reloadWhenReachable();
  }
  redraw();
}

/** A browser remembers a failed import until the page is reloaded. */
async function reloadWhenReachable() {
  await insist("/api/state", undefined, Infinity);
  if (Math.abs(Date.now() - recall("reloaded_at", 0)) < RELOAD_AT_MOST_EVERY_MS) return;
  remember("reloaded_at", Date.now());
  location.reload();
}
