// What has just happened, told for a moment on the TV under the player to whom it happened.

import { h, seatClass } from "../widgets/index.js";
import { isShown } from "../shell/wording.js";

/** @import { Table } from "../types.js" */

const SHOWN_MS = 3500;
// A view shows these by itself, and a bubble would only repeat the dice or the card.
const PLAIN_TO_SEE = ["started", "spun", "rolled", "thrown", "kept", "flipped", "drawn", "cue"];

/** @type {{ key: string, untilMs: number } | null} */
let newest = null;

/** @param {Table} table */
export function latestEvent(table) {
  const { game, state } = table;
  const event = state.log.filter((one) => isShown(one) && !PLAIN_TO_SEE.includes(one.type)).at(-1);
  const key = `${game.id} ${event?.n}`;
  // What happened before the page was opened is not news.
  if (newest?.key !== key) newest = { key, untilMs: newest ? performance.now() + SHOWN_MS : 0 };
  const leftMs = newest.untilMs - performance.now();
  if (!event || leftMs <= 0 || game.over || game.paused) return null;
  table.redraw(leftMs);
  return h(
    "p.tv-latest.neutral",
    {
      key,
      class: event.seat && seatClass(table, event.seat),
      "aria-hidden": true, // the announcer reads every event out
      onmount: (bubble) => pointAt(bubble, event.seat),
      onunmount: () => document.querySelector(".chip[data-lit]")?.removeAttribute("data-lit"),
    },
    table.tell(event),
  );
}

/**
 * Lights up the player's name, and moves the bubble along the foot of the screen to be under it.
 * Any nearer, the bubble would hide a part of the view.
 * @param {HTMLElement} bubble
 * @param {number | undefined} seat
 */
function pointAt(bubble, seat) {
  // A name in a sentence comes and goes with the sentence.
  const chips = document.querySelectorAll(`.view .chip[data-seat="${seat}"]:not(p *)`);
  const chip = [...chips].find((element) => element.getClientRects().length > 0);
  if (!chip) return;
  chip.toggleAttribute("data-lit", true);
  const { left, width } = chip.getBoundingClientRect();
  bubble.style.setProperty("--x", `${left + width / 2}px`);
  bubble.style.setProperty("--half", `${bubble.offsetWidth / 2}px`);
}
