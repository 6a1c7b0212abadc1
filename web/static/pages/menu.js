import { h, icon, toggle } from "../kit/index.js";
import { toast } from "../shell/announcer.js";
import { show } from "../shell/app.js";
import { languageSwitch, t } from "../shell/language.js";
import { recall, remember } from "../shell/memory.js";
import { asidePage } from "./aside.js";
import { devicesPage, needsAttention } from "./devices.js";
import { historyPage } from "./history.js";
import { invitePage } from "./invite.js";
import { confirmation, page, sendAndClose } from "./page.js";
import { pickerPage } from "./picker.js";
import { soundPage } from "./sound.js";

/** @import { Child, Table } from "../types.js" */
/** @import { IconName } from "../kit/icons.js" */

/** @param {Table} table */
export function menuPage(table) {
  const { state } = table;
  const faults = Object.values(state.devices).filter(needsAttention).length;
  const endEarly = () => confirmation("end", menuPage, (now) => sendAndClose(now, { type: "end" }));
  const testWiring = () => sendAndClose(table, { type: "wiring_test", on: !state.wiring });
  return page(
    { title: t("panel.menu") },
    h(
      "div.tiles",
      tile("plus", "new_game", () => show(pickerPage())),
      tile("qr", "invite.title", () => show(invitePage(menuPage))),
      tile("trophy", "history.title", () => show(historyPage(menuPage))),
      tile(state.sound.muted ? "muted" : "sound", "sound.title", () => show(soundPage(menuPage))),
    ),
    h(
      "ul.entries",
      table.can("pause") && entry("pause", "pause", () => sendAndClose(table, { type: "pause" })),
      table.can("end") && entry("flag", "end_early", () => show(endEarly())),
      entry("archive", "aside.title", () => show(asidePage(menuPage)), count(state.aside.length)),
      entry("chip", "devices.title", () => show(devicesPage(menuPage)), count(faults, "fault")),
      entry("plug", state.wiring ? "wiring_stop" : "wiring_test", testWiring),
      state.box.can_power_off &&
        entry("power", "power_off", () => show(confirmation("power_off", menuPage, powerOff))),
    ),
    state.mock &&
      toggle({
        label: t("panel.virtual.keys", { seats: state.box.seats }),
        value: recall("keys", true),
        onchange: (on) => remember("keys", on),
      }),
    languageSwitch(),
  );
}

/** @param {Table} table */
async function powerOff(table) {
  if (await sendAndClose(table, { type: "power_off" })) toast(t("panel.powering_off"));
}

/**
 * @param {IconName} picture
 * @param {string} name
 * @param {() => unknown} onclick
 */
function tile(picture, name, onclick) {
  return h("button.tile", { onclick }, icon(picture), t(`panel.${name}`));
}

/**
 * @param {IconName} picture
 * @param {string} name
 * @param {() => unknown} onclick
 * @param {Child} [extra]
 */
function entry(picture, name, onclick, extra) {
  const label = h("span.entry-text", t(`panel.${name}`));
  return h("li", { key: name }, h("button.entry", { onclick }, icon(picture), label, extra));
}

/**
 * @param {number} number
 * @param {string} [kind]
 */
function count(number, kind) {
  return number > 0 && h("span.count", { class: kind }, kind && icon("warning"), number);
}
