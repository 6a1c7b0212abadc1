// This screen as the table's loudspeaker: offering to be it, and following the orders while it is.

import { app, redraw } from "./app.js";
import { phone } from "./clock.js";
import { readEvents, sleep } from "./http.js";

/** @import { Player } from "../sound/player.js" */

const SILENT_MS = 2500; // the stream's heartbeat comes each second
const RESTOCK_MS = 20_000;

/** @type {{ stage: "off" | "loading" | "claim" | "ready" }} */
export const speaker = { stage: "off" };
/** @type {AudioContext | null} */
let audio = null;
/** @type {Player | null} */
let player = null;
let isFollowing = false;
let heardAt = 0;

/** Call it from a tap: a browser allows sound and speech only after one. */
export async function playHere() {
  audio ??= new AudioContext({ sampleRate: 44100 });
  audio.resume();
  window.speechSynthesis?.speak(new SpeechSynthesisUtterance(""));
  speaker.stage = "loading";
  player ??= new (await import("../sound/player.js")).Player(audio);
  await player.samples.stock();
  if (speaker.stage === "loading") speaker.stage = "claim";
}

export function stopPlayingHere() {
  speaker.stage = "off";
  player?.silence();
}

/** What this screen tells the table. It must not say that it plays while it cannot. */
export function soundOffer() {
  const isDeaf = isFollowing && performance.now() - heardAt > SILENT_MS;
  const canPlay = audio?.state === "running" && !isDeaf && speaker.stage !== "loading";
  return canPlay ? speaker.stage : "off";
}

/** Called with each state. */
export function keepSpeakerInStep() {
  const chosen = app.state?.speaker;
  if (speaker.stage === "claim" && chosen === phone) speaker.stage = "ready";
  if (speaker.stage !== "ready") return;
  if (chosen && chosen !== phone) stopPlayingHere();
  else if (chosen && !isFollowing && player) follow(player);
}

/** @param {Player} playing */
async function follow(playing) {
  [isFollowing, heardAt] = [true, performance.now()];
  const restocking = setInterval(() => playing.samples.stock(), RESTOCK_MS);
  while (speaker.stage === "ready" && app.state?.speaker === phone) {
    await listen(playing);
    await sleep(200);
  }
  clearInterval(restocking);
  playing.silence();
  isFollowing = false;
  redraw();
}

/** @param {Player} playing */
async function listen(playing) {
  const abort = new AbortController();
  const openedAt = performance.now();
  const watch = setInterval(() => {
    const isSilent = performance.now() - Math.max(heardAt, openedAt) > SILENT_MS * 0.7;
    if (isSilent || speaker.stage !== "ready") abort.abort();
  }, 100);
  /** @type {import("../sound/player.js").Orders | null} */
  let latest = null;
  try {
    const { ok, body } = await fetch(`/api/sound-orders?phone=${phone}`, { signal: abort.signal });
    if (!ok || !body) return;
    await readEvents(body, (orders) => {
      heardAt = performance.now();
      latest = orders.at(-1) ?? latest;
      if (latest && speaker.stage === "ready") playing.obey(latest);
    });
  } catch {
    // The line is down, and `follow` tries again.
  } finally {
    clearInterval(watch);
  }
}
