import { button, h, icon, iconButton } from "../kit/index.js";
import { show } from "../shell/app.js";
import { send } from "../shell/commands.js";
import { dateAndTime, t } from "../shell/language.js";
import { emblem } from "../shell/views.js";
import { company, confirmation, page, sendAndClose } from "./page.js";

/** @import { GameAside, Table } from "../types.js" */
/** @import { Page } from "../shell/app.js" */

/** @param {Page} back */
export function asidePage(back) {
  /** @type {Page} */
  const aside = (table) => {
    const games = table.state.aside.map((game) => savedGame(table, game, aside));
    return page(
      { title: t("panel.aside.title"), back },
      games.length ? h("ul.stack", games) : h("p.empty", icon("archive"), t("panel.aside.empty")),
    );
  };
  return aside;
}

/**
 * @param {Table} table
 * @param {GameAside} game
 * @param {Page} list
 */
function savedGame(table, { id, name, mode, players, saved_at }, list) {
  const reopen = () => sendAndClose(table, { type: "reopen", game: id });
  const discard = async () => {
    await send({ type: "discard", game: id });
    show(list);
  };
  return h(
    "li.record",
    { key: id },
    emblem(name),
    h(
      "div.entry-text",
      h("h3", t(`${name}.title`)),
      h("span", company(players)),
      h("small", `${t(`panel.mode.${mode}`)} · ${dateAndTime(saved_at)}`),
    ),
    h(
      "div.record-actions",
      button(t("panel.aside.reopen"), reopen, { icon: "play" }),
      iconButton("trash", t("panel.aside.discard"), () =>
        show(confirmation("discard", list, discard)),
      ),
    ),
  );
}
