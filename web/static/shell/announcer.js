// Toasts, and news for screen readers. A modal dialog silences everything outside itself, so both
// move into whichever dialog is open.

import { isTv, topSheet } from "./app.js";
import { gameTitle } from "./language.js";
import { readAloud, vibrate } from "./nudges.js";
import { isShown } from "./wording.js";

/** @import { Table } from "../types.js" */

const TOAST_MS = 5000;
const GOOD_NEWS_MS = 1500;
const SHOWN_TO_ALL = ["seat_taken", "sound_lost"];
const LINES_KEPT = 6;

const news = region("unseen announcer", "log");
const toasts = region("toasts neutral", "alert");
let toastTimer = 0;
/** @type {{ game: unknown, n: number, prompt: string, menu: string, due: boolean } | null} */
let told = null;

/**
 * @param {string} classes
 * @param {string} role
 */
function region(classes, role) {
  const element = document.createElement("div");
  element.className = classes;
  element.setAttribute("role", role);
  return element;
}

function staySpeakable() {
  const host = topSheet() ?? document.body;
  if (news.parentNode !== host) host.append(news, toasts);
}

/** @param {string} text */
function line(text) {
  return Object.assign(document.createElement("p"), { textContent: text });
}

/**
 * @param {string} text
 * @returns {() => void} Takes the line out of the log, where a screen reader could find it again.
 */
export function announce(text) {
  const added = line(text);
  news.append(added);
  if (news.childElementCount > LINES_KEPT) news.firstElementChild?.remove();
  return () => added.remove();
}

/**
 * @param {string} text
 * @param {"good"} [kind] Good news goes sooner, and never covers a refusal.
 */
export function toast(text, kind) {
  if (kind === "good" && toasts.querySelector("p:not(.good)")) return;
  toasts.replaceChildren(Object.assign(line(text), { className: kind ?? "" }));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toasts.replaceChildren(), kind ? GOOD_NEWS_MS : TOAST_MS);
}

/** @param {Table} table */
export function announceChanges({ state, game, me, t, tell }) {
  staySpeakable();
  const now = {
    game: game.id,
    n: state.log.at(-1)?.n ?? 0,
    prompt: game.prompt ? t(game.prompt.key, game.prompt.fields) : "",
    menu: state.menu ? t(state.menu.text.key, state.menu.text.fields) : "",
    due: !game.paused && game.waits_for.some((seat) => game.holders[seat - 1] === me?.id),
  };
  const before = told;
  told = now;
  if (!before) return;
  if (now.due && !before.due) vibrate("turn");
  if (before.game !== now.game) {
    announce(gameTitle(game));
  } else {
    const fresh = state.log.filter((event) => event.n > before.n && isShown(event));
    for (const event of fresh.slice(1 - LINES_KEPT)) announce(tell(event));
    for (const event of fresh) if (SHOWN_TO_ALL.includes(event.type)) toast(tell(event));
    if (!isTv && fresh.some((event) => event.type === "scream")) vibrate("scream");
  }
  if (now.prompt && now.prompt !== before.prompt) {
    announce(now.prompt);
    readAloud(now.prompt);
  }
  if (now.menu && now.menu !== before.menu) announce(now.menu);
}
