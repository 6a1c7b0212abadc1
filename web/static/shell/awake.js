// Keeps the screen on during play. Plain HTTP has no Wake Lock, but no browser sleeps while it
// plays a film, so a blank one is looped. That needs one tap first.

import { fileAddress } from "./edition.js";

let isWanted = false;
/** @type {HTMLVideoElement | null} */
let film = null;

export function watchForWaking() {
  for (const type of ["click", "keydown", "visibilitychange"])
    document.addEventListener(type, obey);
}

/** @param {boolean} wanted */
export function stayAwake(wanted) {
  if (wanted === isWanted) return;
  isWanted = wanted;
  obey();
}

function obey() {
  if (!isWanted || document.hidden) return film?.pause();
  film ??= Object.assign(document.createElement("video"), {
    src: fileAddress("blank.mp4"),
    loop: true,
    playsInline: true,
  });
  if (film.paused) film.play().catch(() => {}); // refused until the next tap
}
