import { bigButton, dock, enterResult, h } from "../../kit/index.js";
import { playerChip, ranking, seatClass, sheet } from "../../kit/index.js";
import { glyph } from "./art.js";
import { board, legend, spaceName, tile } from "./board.js";
import { dial } from "./dial.js";
import { attemptScreen, contestScreen, newsLines } from "./readout.js";

/** @import { GlyphName } from "./art.js" */
/** @import { RaceTable } from "./types.js" */

const NEWS_LINES = 5;

/** @param {RaceTable} table */
export function renderRace(table) {
  const { over } = table.game;
  // Somebody else has moved meanwhile, so these offers are gone.
  if (table.ui.spendingAt !== table.state.revision) table.ui.spendingAt = null;
  return h(
    "div.six-race",
    over ? standings(table) : players(table),
    board(table),
    !over && h("div.six-desk", dial(table), readout(table)),
    !over && controls(table),
    legend(table),
    table.ui.spendingAt !== null && spendSheet(table),
  );
}

/** @param {RaceTable} table */
function players(table) {
  const { agents, due } = table.game;
  return h(
    "ul.six-players",
    agents.map(({ seat, cards, pending }) =>
      h(
        "li",
        {
          key: seat,
          class: { [seatClass(table, seat)]: true, due: seat === due[0] },
          "aria-current": seat === due[0] || null,
        },
        playerChip(table, seat),
        h(
          "span.six-hand",
          pending && [
            tile({ kind: pending }),
            h("span.unseen", spaceName(table, { kind: pending }, 0)),
          ],
          glyph("cards"),
          h("b", cards),
          h("span.unseen", table.t("six-million.panel.power_cards")),
        ),
      ),
    ),
  );
}

/** @param {RaceTable} table */
function readout(table) {
  const { contest, step, due } = table.game;
  const news = h("div.six-screen.six-news", newsLines(table, NEWS_LINES));
  if (contest && !contest.winner) return [contestScreen(table, contest), news];
  return [step === "attempt" && attemptScreen(table, due[0]), news];
}

/** @param {RaceTable} table */
function controls(table) {
  const { step, spinning } = table.game;
  /** @type {(type: string, picture: GlyphName, onclick?: () => unknown) => ReturnType<h>} */
  const key = (type, picture, onclick = () => table.send({ type })) =>
    h(
      "button.six-key",
      { "aria-disabled": spinning || !table.can(type), onclick },
      glyph(picture),
      table.t(`six-million.panel.key.${type}`),
    );
  const choosing = step === "choice";
  const spin = { choice: "pay_and_spin", arrow: "spin_back" }[/** @type {string} */ (step)];
  return dock(
    choosing ? key("lose_turn", "lose_turn") : key("rest", "rest"),
    choosing
      ? key("pay", "cards")
      : key("spend", "cards", () => (table.ui.spendingAt = table.state.revision)),
    bigButton(table, {
      label: h(
        "span",
        { class: spin && "six-wordy" },
        table.t(`six-million.panel.${spin ?? "spin"}`),
      ),
    }),
    enterResult(table),
  );
}

/** @param {RaceTable} table */
function spendSheet(table) {
  const { spends, agents, due, tracks, needed } = table.game;
  const { assignment } = agents[due[0] - 1];
  const close = () => (table.ui.spendingAt = null);
  return sheet(
    table,
    { title: table.t("six-million.panel.spend", { seat: due[0] }), onclose: close },
    spends.map(({ cards, space: number, rival }) => {
      const space = tracks[assignment - 1].spaces[number - 1];
      const spend = () => {
        close();
        return table.send({ type: "spend", cards });
      };
      return h(
        "button.button.six-offer.six-spend",
        { key: cards, onclick: spend },
        h("b", table.t("six-million.panel.cards", { cards })),
        tile(space, needed[assignment - 1]),
        h(
          "span",
          rival && h("em", table.t("six-million.panel.meets", { seat: rival })),
          !(rival && space.kind === "plain") && spaceName(table, space, needed[assignment - 1]),
        ),
      );
    }),
  );
}

/** @param {RaceTable} table */
function standings(table) {
  const { agents, winners } = table.game;
  /** @typedef {(typeof agents)[number]} Runner */
  /** @type {(a: Runner, b: Runner) => number} */
  const behind = (a, b) =>
    Number(winners.includes(b.seat)) - Number(winners.includes(a.seat)) ||
    b.assignment - a.assignment ||
    b.space - a.space;
  return h(
    "div.card.six-standings",
    ranking(table, {
      caption: table.t("six-million.panel.standings"),
      columns: ["space", "reached"].map((name) => table.t(`six-million.panel.column.${name}`)),
      rows: [...agents].sort(behind).map((agent) => ({
        seat: agent.seat,
        rank: 1 + agents.filter((other) => behind(agent, other) > 0).length,
        cells: [agent.space, agent.assignment],
      })),
    }),
  );
}
