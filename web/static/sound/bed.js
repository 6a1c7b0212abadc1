// A background sound, joined wherever it has got to, and fed a few seconds ahead.

import { sleep } from "../shell/http.js";

/** @import { Samples } from "./samples.js" */

const AHEAD_S = 8;
const FADE_S = 0.01;

export class Bed {
  #isOver = false;
  #level;

  /**
   * @param {AudioNode} output
   * @param {Samples} samples
   * @param {{ name: string, startS: number, entry: number }} cue `startS` is on the audio clock.
   */
  constructor(output, samples, cue) {
    this.#level = output.context.createGain();
    this.#level.connect(output);
    this.#feed(samples, cue);
  }

  /** @param {number | null} atS Null takes an ending back. */
  endAt(atS) {
    this.#level.gain.cancelScheduledValues(this.#level.context.currentTime);
    if (atS !== null) this.#level.gain.setTargetAtTime(0, Math.max(0, atS), FADE_S);
  }

  stop() {
    this.#isOver = true;
    this.endAt(this.#level.context.currentTime);
    setTimeout(() => this.#level.disconnect(), 200);
  }

  /**
   * @param {Samples} samples
   * @param {{ name: string, startS: number, entry: number }} cue
   */
  async #feed(samples, { name, startS, entry }) {
    const { context } = this.#level;
    const { rate, pieceFrames } = samples;
    const { takes, endless } = samples.sounds[name];
    const start = Math.round(startS * rate); // in frames, so that the pieces meet exactly
    let played = 0;
    while (!this.#isOver) {
      played = Math.max(played, Math.ceil(context.currentTime * rate) - start);
      const frame = endless ? (entry + played) % takes[0].frames : played;
      if (frame >= takes[0].frames) return;
      const skipped = frame % pieceFrames;
      const buffer = await samples.piece(name, frame - skipped);
      if (!buffer) continue;
      const atS = (start + played) / rate;
      const lateS = Math.max(0, context.currentTime - atS);
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(this.#level);
      if (skipped / rate + lateS < buffer.duration)
        source.start(atS + lateS, skipped / rate + lateS);
      played += Math.max(1, buffer.length - skipped);
      while (!this.#isOver && (start + played) / rate > context.currentTime + AHEAD_S) {
        await sleep(250);
      }
    }
  }
}
