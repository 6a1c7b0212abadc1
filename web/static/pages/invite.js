import { button, h } from "../widgets/index.js";
import { toast } from "../shell/announcer.js";
import { app, redraw } from "../shell/app.js";
import { askFirst } from "../shell/asking.js";
import { refusal } from "../shell/outbox.js";
import { ask, insist, randomId, sleep } from "../shell/http.js";
import { t } from "../shell/language.js";
import { offTheLine } from "../shell/socket.js";
import { joinSteps, knock, ticket } from "./join.js";
import { fetched, page } from "./page.js";

/** @typedef {{ name: string, password: string }} Hotspot */
/** @typedef {{ address: string, named_address: string | null, hotspot: Hotspot | null }} Invitation */

const LOOPBACK = /^(\w+:\/\/)?(localhost|127\.|\[::1\])/;
const LOOK_MS = 10_000;

const withInvite = fetched("/api/invite");
/** Part of the code's address, or a page would reuse the old image once the key has changed. */
let codeId = randomId();
let isReplacingKey = false;
let latestAddress = "";

function renewCode() {
  codeId = randomId();
}

function version() {
  return `${codeId}-${app.state?.run}-${app.state?.network}`;
}

/** @param {import("../types.js").Props} [props] */
function code(props) {
  return h("img.qr", {
    src: `/api/invite.svg?${version()}`,
    alt: t("panel.invite.code"),
    ...props,
  });
}

/** If the answer is lost on its way back, knocking gets this phone the new key. */
async function askForNewKey() {
  const answer = await insist(`/api/key?ticket=${ticket}`, {}, Infinity);
  return answer.status === 401 ? knock() : answer;
}

async function replaceKey() {
  isReplacingKey = true;
  const answer = await offTheLine(askForNewKey);
  isReplacingKey = false;
  toast(answer.ok ? t("panel.invite.replaced") : refusal(answer));
  renewCode();
}

/** @param {Invitation} invitation */
function addresses({ address, named_address }) {
  return [h("p.address", address), named_address && h("p.address.named", named_address)];
}

/**
 * Android sends even the table's address over mobile data while its Wi-Fi has no internet.
 * @param {Hotspot} hotspot
 */
function wifiCode(hotspot) {
  return h(
    "div.wifi-code",
    h(
      "div.second-code.line",
      h("img.qr", { src: `/api/invite.svg?of=wifi&${hotspot.name}`, alt: "" }),
      h(
        "p",
        h("span", t("panel.invite.hotspot")),
        h("b", hotspot.name),
        h("span", t("owner.network.password")),
        h("b", hotspot.password),
      ),
    ),
    h("p.stay-connected", t("panel.invite.stay")),
  );
}

/**
 * The table is not told when its address changes, as it does when a cable is plugged in late.
 * @param {Element} image
 */
async function followAddress(image) {
  while (image.isConnected) {
    const { ok, body } = await ask("/api/invite");
    if (ok && body.address !== latestAddress) {
      latestAddress = body.address;
      renewCode();
      redraw();
    }
    await sleep(LOOK_MS);
  }
}

/** The code and the address, for the TV. They are fetched anew each time that they appear. */
export function joinCode() {
  return [
    app.state?.network === "hotspot" && withInvite(({ hotspot }) => wifiCode(hotspot), version()),
    code({ onmount: followAddress, onunmount: renewCode }),
    withInvite(addressesOnTv, version()),
  ];
}

/**
 * `companion run --mock` keeps to loopback on purpose, so that is no fault there.
 * @param {Invitation} invitation
 */
function addressesOnTv(invitation) {
  const isOffline = LOOPBACK.test(invitation.address) && !app.state?.mock;
  return isOffline ? h("p.no-network", t("panel.invite.offline")) : addresses(invitation);
}

export function invitePage() {
  renewCode();
  return () => [
    page({ title: t("panel.invite.title") }, withInvite(onScreen, version())),
    h("div.table-card.neutral", withInvite(onPaper, version())),
  ];
}

/** @param {Invitation} invitation */
function onScreen(invitation) {
  const { address, hotspot } = invitation;
  return [
    hotspot && app.state?.network === "hotspot" && wifiCode(hotspot),
    h("div.invite.placard.spaced", code(), h("p", t("panel.invite.scan")), addresses(invitation)),
    h("p.footnote", t("panel.invite.tv"), " ", h("code", `${address}tv`)),
    LOOPBACK.test(address) &&
      h("p.footnote", t("panel.invite.loopback"), " ", h("code", "--host 0.0.0.0")),
    button(t("panel.invite.print"), () => print(), { icon: "print" }),
    button(t("panel.invite.replace"), () => askFirst("key", replaceKey), {
      kind: "quiet",
      icon: "key",
      disabled: isReplacingKey,
    }),
  ];
}

/** @param {Invitation} invitation */
function onPaper(invitation) {
  const { named_address, hotspot } = invitation;
  const byName = h("img.qr", { src: `/api/invite.svg?${version()}&of=named_url`, alt: "" });
  return [
    h("h2", t("panel.join.title")),
    code(),
    h("p", t("panel.invite.scan")),
    named_address && h("div.second-code.line", byName, h("p", t("panel.invite.by_name"))),
    hotspot && [h("h3", t("panel.invite.no_router")), wifiCode(hotspot)],
    h("h3", t("panel.invite.no_camera")),
    addresses(invitation),
    app.state?.console.seats !== 0 && joinSteps(),
  ];
}
