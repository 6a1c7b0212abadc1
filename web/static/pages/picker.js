import { button, h, icon } from "../kit/index.js";
import { show } from "../shell/app.js";
import { t } from "../shell/language.js";
import { emblem } from "../shell/views.js";
import { asidePage } from "./aside.js";
import { fetched, page } from "./page.js";
import { setupPage } from "./setup.js";

/** @import { Page } from "../shell/app.js" */
/** @import { Offer } from "./setup.js" */

export function pickerPage() {
  const withGames = fetched("/api/games");
  /** @type {Page} */
  const picker = (table) => {
    const count = table.state.aside_count;
    const footer =
      count > 0 &&
      button(t("panel.aside.count", { count }), () => show(asidePage(picker)), { icon: "archive" });
    const card = (/** @type {Offer} */ offer) =>
      h(
        "li",
        gameCard(offer, () => show(setupPage(offer, table, picker))),
      );
    return page(
      { title: t("panel.new_game"), footer, wide: true },
      withGames((offers) => h("ul.picker", offers.map(card))),
    );
  };
  return picker;
}

/**
 * @param {Offer} offer
 * @param {() => unknown} onclick
 */
function gameCard({ name }, onclick) {
  return h(
    "button.game-card",
    { onclick },
    emblem(name),
    h("span.entry-text", h("b", t(`${name}.title`)), " ", h("small", t(`${name}.tagline`))),
    icon("next"),
  );
}
