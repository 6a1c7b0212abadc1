import { button, h, icon, toggle } from "../kit/index.js";
import { send, sendOnce } from "../shell/commands.js";
import { t } from "../shell/language.js";
import { page } from "./page.js";

/** @import { Fields } from "../types.js" */
/** @import { Page } from "../shell/app.js" */

const LOUDEST = 10;

/**
 * @param {Page} back
 * @returns {Page}
 */
export function soundPage(back) {
  /** @type {number | null} Where the slider is, until the table has heard of it. */
  let sliding = null;
  /** @type {Promise<unknown>} Changes go one at a time, so that the last one stays. */
  let changes = Promise.resolve();
  const change = (/** @type {Fields} */ fields) =>
    (changes = changes.then(() => send({ type: "sound", ...fields })));

  return ({ state: { sound, devices } }) => {
    if (sliding === sound.volume) sliding = null;
    const volume = sliding ?? sound.volume;
    const slider = h("input", {
      type: "range",
      min: 0,
      max: LOUDEST,
      value: volume,
      "aria-label": t("panel.sound.volume"),
      oninput: ({ target }) => (sliding = Number(target.value)),
      onchange: ({ target }) => change({ volume: Number(target.value) }),
    });
    const canSpeak = devices.voice?.state !== "missing";
    return page(
      { title: t("panel.sound.title"), back },
      h(
        "div.volume",
        icon(sound.muted || !volume ? "muted" : "sound"),
        slider,
        h("b", { "aria-hidden": true }, volume),
      ),
      toggle({
        label: t("panel.sound.mute"),
        value: sound.muted,
        onchange: (muted) => change({ muted }),
      }),
      toggle({
        label: t("panel.sound.voice"),
        value: sound.voice,
        onchange: (voice) => change({ voice }),
      }),
      !canSpeak && h("p.muted", t("panel.sound.no_voice")),
      button(t("panel.sound.say_address"), () => sendOnce({ type: "say_address" }), {
        icon: "globe",
        disabled: !canSpeak || sound.muted || !sound.voice,
      }),
    );
  };
}
