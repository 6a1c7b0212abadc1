// What a phone without the key sees. It keeps knocking until the table menu lets it in.

import { h, icon } from "../kit/index.js";
import { ask, sleep } from "../shell/http.js";
import { languageSwitch, t } from "../shell/language.js";
import { reconnect } from "../shell/stream.js";

const KNOCK_MS = 1000;

export function joinPage() {
  return h(
    "main.doorstep.join",
    { onmount: knock },
    h("img.logo", { src: "/static/logo.svg", alt: "" }),
    h("h1", t("panel.join.title")),
    h("section.card.join-scan", icon("qr"), h("p", t("panel.join.scan"))),
    h("section.card.stack", h("h2", t("panel.join.by_menu")), joinSteps()),
    h("p.waiting", { role: "status" }, t("panel.join.waiting")),
    languageSwitch(),
  );
}

export function joinSteps() {
  const steps = ["hold", "step", "confirm"].map((step) => h("li", t(`panel.join.${step}`)));
  return h("ol.steps", steps);
}

/** @param {Element} page */
async function knock(page) {
  while (page.isConnected) {
    if (!document.hidden && (await ask("/join", {})).ok) reconnect();
    await sleep(KNOCK_MS);
  }
}
