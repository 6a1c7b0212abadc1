// The virtual table of `--mock`: buttons that drive the mock pins, and lights read back from them.

import { h } from "../kit/index.js";
import { app, redraw } from "./app.js";
import { phone } from "./clock.js";
import { ask, insist } from "./http.js";
import { t } from "./language.js";
import { recall } from "./memory.js";

/** @import { Table } from "../types.js" */

const BIG = 0;
const RENEW_MS = 400; // the table lets go of a press that is not repeated

/** What holds each button down: keys by their code, fingers by their pointer's id. */
const holders = /** @type {Map<string | number, number>} */ (new Map());
/** @type {Map<number, number>} */
const renewals = new Map();
/** @type {Promise<unknown>} */
let edges = Promise.resolve();
let edgesSent = Date.now(); // so that the numbers still rise after a reload
// After a click the focus is left on some button, but Space should still be the big one.
let steeringByKeyboard = true;

/** @param {number} button */
function isDown(button) {
  return [...holders.values()].includes(button);
}

/**
 * One request at a time, so that a release seldom overtakes its press. If it does, its number tells.
 * @param {number} button
 * @param {boolean} down
 */
function drive(button, down) {
  const edge = { button, down, phone, n: ++edgesSent };
  const madeAt = performance.now();
  const isNews = () => performance.now() - madeAt < 3 * RENEW_MS;
  const renew = () => isDown(button) && ask("/api/mock", edge);
  edges = edges.then(async () =>
    down ? isNews() && ask("/api/mock", edge) : insist("/api/mock", edge),
  );
  clearInterval(renewals.get(button));
  if (down) renewals.set(button, setInterval(renew, RENEW_MS));
  redraw();
}

/**
 * @param {string | number} holder
 * @param {number} button
 */
function press(holder, button) {
  if (holders.has(holder)) return;
  if (!isDown(button)) drive(button, true);
  holders.set(holder, button);
}

/** @param {string | number} holder */
function release(holder) {
  const button = holders.get(holder);
  holders.delete(holder);
  if (button !== undefined && !isDown(button)) drive(button, false);
}

function releaseAll() {
  [...holders.keys()].forEach(release);
}

/** A closing page runs no more of the queue. */
function releaseOnLeaving() {
  for (const button of new Set(holders.values())) {
    const body = JSON.stringify({ button, down: false, phone, n: ++edgesSent });
    navigator.sendBeacon("/api/mock", new Blob([body], { type: "application/json" }));
  }
  holders.clear();
}

/**
 * Keys go by position, so the digits need no Shift on a French keyboard.
 * @param {KeyboardEvent} event
 */
function buttonFor(event) {
  const target = /** @type {Element} */ (event.target);
  const taken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
  if (!app.state?.mock || !recall("keys", true) || taken) return null;
  if (document.querySelector("dialog[open]") || target.closest("input, select, textarea"))
    return null;
  if (event.code === "Space") {
    const onControl = target.closest("button, a, summary, [role=button]");
    return onControl && steeringByKeyboard ? null : BIG;
  }
  const seat = Number(/^(?:Digit|Numpad)([1-6])$/.exec(event.code)?.[1]);
  return seat <= app.state.box.seats ? seat : null;
}

export function watchKeys() {
  addEventListener("keydown", (event) => {
    if (event.key === "Tab") steeringByKeyboard = true;
    const button = holders.get(event.code) ?? buttonFor(event);
    if (button === null) return;
    event.preventDefault();
    if (!event.repeat) press(event.code, button);
  });
  addEventListener("keyup", (event) => {
    if (holders.has(event.code)) event.preventDefault();
    release(event.code);
  });
  addEventListener("pointerdown", () => (steeringByKeyboard = false), true);
  addEventListener("pointerup", (event) => release(event.pointerId));
  addEventListener("pointercancel", (event) => release(event.pointerId));
  addEventListener("blur", releaseAll);
  document.addEventListener("visibilitychange", releaseOnLeaving);
  addEventListener("pagehide", releaseOnLeaving);
}

/** @param {Table} table */
export function virtualTable({ state }) {
  const { ring = [], lamps = [] } = state.mock ?? {};
  const lit = ring.flatMap((on, index) => (on ? [index + 1] : []));
  const led = (/** @type {boolean} */ on, /** @type {number} */ index) =>
    h("i.virtual-led", { class: { lit: on }, style: { "--turn": index / ring.length } });
  const seats = Array.from({ length: state.box.seats }, (_, index) => index + 1);
  const ringLabel = t(`panel.virtual.${lit.length ? "lit" : "dark"}`, { places: lit });
  return h(
    "section.virtual.neutral",
    h("h2.eyebrow", t("panel.virtual.title")),
    h("div.virtual-ring", { role: "img", "aria-label": ringLabel }, ring.map(led)),
    h(
      "div.virtual-buttons",
      arcadeButton(BIG, false),
      seats.map((seat) => arcadeButton(seat, lamps[seat - 1])),
    ),
  );
}

/**
 * @param {number} button
 * @param {boolean} lit
 */
function arcadeButton(button, lit) {
  const name = button === BIG ? "big" : lit ? "seat_lit" : "seat";
  return h(
    "button.arcade",
    {
      class: { [button === BIG ? "big" : `seat-${button}`]: true, lit, down: isDown(button) },
      "data-button": button,
      "aria-label": t(`panel.virtual.${name}`, { seat: button }),
      onpointerdown: (event) => event.button === 0 && press(event.pointerId, button),
      onkeydown: (event) => {
        if (event.key !== "Enter" && !(event.key === " " && steeringByKeyboard)) return;
        event.preventDefault();
        press(event.code, button);
      },
      // A screen reader clicks without a pointer or a key.
      onclick: (event) => {
        if (event.detail) return;
        press("click", button);
        release("click");
      },
      oncontextmenu: (/** @type {Event} */ event) => event.preventDefault(),
    },
    button === BIG ? t("panel.virtual.space") : button,
  );
}
