// What `companion play` shows on the computer itself: the code for phones, and who has joined.

import { h } from "../kit/index.js";
import { app, isTv } from "../shell/app.js";
import { t } from "../shell/language.js";
import { joinCode } from "./invite.js";

/** @import { State } from "../types.js" */

const LOOPBACK = ["127.0.0.1", "[::1]", "localhost"];

export function isTheLaptop() {
  return !isTv && app.state?.box.seats === 0 && LOOPBACK.includes(location.hostname);
}

/** @param {State} state */
export function isBetweenGames({ game }) {
  return (game.over && !("lesson" in game)) || !game.players.length;
}

/** @param {State} state */
export function lobby(state) {
  const here = state.people.filter((person) => person.here).reverse();
  return h(
    "section.invite",
    h("h3", t("panel.tv.scan")),
    joinCode(),
    here.length
      ? h(
          "ul.lobby-here",
          here.map(({ id, name }) => h("li", { key: id }, h("bdi", name))),
        )
      : h("p.muted.invite-note", t("panel.invite.or_here")),
  );
}
