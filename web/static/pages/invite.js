import { button, h } from "../kit/index.js";
import { toast } from "../shell/announcer.js";
import { show } from "../shell/app.js";
import { refusal } from "../shell/commands.js";
import { ask, randomId } from "../shell/http.js";
import { t } from "../shell/language.js";
import { offTheLine } from "../shell/stream.js";
import { joinSteps } from "./join.js";
import { confirmation, fetched, page } from "./page.js";

/** @import { Page } from "../shell/app.js" */

const LOOPBACK = /^(\w+:\/\/)?(localhost|127\.|\[::1\])/;

/** @param {Page} back */
export function invitePage(back) {
  const withInvite = fetched("/api/invite");
  // A page reuses an image of the same address, even once the key has changed.
  const src = `/api/invite.svg?${randomId()}`;
  const code = () => h("img.qr", { src, alt: t("panel.invite.code") });

  const replaceKey = async () => {
    const answer = await offTheLine(() => ask("/api/key", {}));
    toast(answer.ok ? t("panel.invite.replaced") : refusal(answer));
    show(invitePage(back));
  };

  /** @type {Page} */
  const invite = () => [
    page(
      { title: t("panel.invite.title"), back },
      withInvite(({ address }) => [
        h("div.invite", code(), h("p", t("panel.invite.scan")), h("p.address", address)),
        LOOPBACK.test(address) &&
          h("p.muted.invite-note", t("panel.invite.loopback"), " ", h("code", "--host 0.0.0.0")),
        button(t("panel.invite.print"), () => print(), { icon: "print" }),
        button(t("panel.invite.replace"), () => show(confirmation("key", invite, replaceKey)), {
          kind: "quiet",
          icon: "key",
        }),
      ]),
    ),
    h(
      "div.table-card",
      withInvite(({ address }) => [
        h("h2", t("panel.join.title")),
        code(),
        h("p", t("panel.invite.scan")),
        h("h3", t("panel.invite.no_camera")),
        h("p.address", address),
        joinSteps(),
      ]),
    ),
  ];
  return invite;
}
