import { h, icon, playerChip } from "../kit/index.js";
import { catalogue, t } from "../shell/language.js";
import { page } from "./page.js";

/** @import { State, Table } from "../types.js" */
/** @import { Page } from "../shell/app.js" */

/** @param {{ state: string }} device */
export function needsAttention({ state }) {
  return ["missing", "stalled", "faulty"].includes(state);
}

/**
 * @param {Page} back
 * @returns {Page}
 */
export function devicesPage(back) {
  return (table) => {
    const { devices, phones } = table.state;
    return page(
      { title: t("panel.devices.title"), back },
      h("ul.entries", Object.entries(devices).map(deviceRow)),
      phones.length > 0 && [
        h("h3.eyebrow", t("panel.devices.phones")),
        h("p.muted", t("panel.devices.phones_about")),
        h(
          "ul.entries",
          phones.map((phone) => phoneRow(table, phone)),
        ),
      ],
    );
  };
}

/** @param {[string, State["devices"][string]]} named */
function deviceRow([name, device]) {
  const [ok, fault] = [device.state === "ok", needsAttention(device)];
  return h(
    "li.entry.device",
    h("b.entry-text", t(`panel.devices.name.${name}`)),
    h(
      "span.health",
      { class: { ok, fault } },
      icon(ok ? "check" : fault ? "warning" : "minus"),
      t(`panel.devices.state.${device.state}`),
    ),
    explanation(name, device),
  );
}

/**
 * Players read what to do in their own language. The driver's own words name the port or the file,
 * in English as in the system's log, and wait folded for whoever mends the box.
 * @param {string} name
 * @param {State["devices"][string]} device
 */
function explanation(name, device) {
  const advice = `panel.devices.advice.${name}.${device.state}`;
  return [
    advice in catalogue.messages && h("p", t(advice)),
    device.detail &&
      h("details", h("summary", t("panel.devices.detail")), h("p", { lang: "en" }, device.detail)),
  ];
}

/**
 * @param {Table} table
 * @param {State["phones"][number]} phone
 */
function phoneRow(table, { phone, seat, uncertainty_ms }) {
  const measured = uncertainty_ms !== null;
  return h(
    "li.entry",
    { key: phone },
    h(
      "span.entry-text",
      seat ? playerChip(table, seat) : t("panel.devices.no_seat"),
      phone === table.phone && h("small", t("panel.devices.this_phone")),
    ),
    h(
      "span.health",
      measured ? t("panel.devices.uncertainty", { ms: Math.ceil(uncertainty_ms) }) : "…",
    ),
  );
}
