import { button, dock, h, iconButton, list, roster, seatsOf } from "../../widgets/index.js";
import { consoleKey } from "./art.js";
import { dial } from "./dial.js";
import { attemptScreen, contestScreen, screen, verdictLine } from "./readout.js";
import { attemptSheet, contestSheet, playerButtons } from "./requests.js";
import { spinControls } from "./spin.js";

/** @import { BoxTable } from "./types.js" */

const PUNCHED_BITS = [8, 4, 2, 1];

/** @param {BoxTable} table */
export function renderBox(table) {
  const { contest, attempting, challenger, ended, over, counters } = table.game;
  const counting = counters && !ended && !over;
  const isBusy = contest || attempting || challenger || ended;
  const hint = table.t("six-million.panel.hint");
  const waiting = table.can("cancel") || Boolean(attempting || (contest && !contest.winner));
  return h(
    "div.split.stretched.six-box",
    // The counters leave a tablet no room for larger words.
    { class: { grows: table.watching || !counting } },
    dial(table),
    h(
      "div.stack",
      ended && !over ? winnerPicker(table) : readout(table),
      !over && (waiting ? cancelButton(table) : keys(table)),
      counting && cardCounters(table),
      table.watching && !counting && !isBusy && roster(table, "ul", {}),
      !over && !waiting && hint && h("p.six-hint.footnote", hint),
      !over && dock(spinControls(table)),
    ),
    table.ui.request === "attempt" && attemptSheet(table),
    ["spin_off", "battle"].includes(table.ui.request) && contestSheet(table, table.ui.request),
  );
}

/**
 * A button was pressed at the table. Phones can answer it too.
 * @param {BoxTable} table
 * @param {number} challenger
 */
function challengeScreen(table, challenger) {
  const rivals = seatsOf(table).filter((seat) => seat !== challenger);
  const battle = (/** @type {number} */ seat) =>
    table.send({ type: "battle", seats: [challenger, seat] });
  return screen(
    table.t("six-million.event.challenge", { seat: challenger }),
    h("div.six-picks.two-columns.whole-names", playerButtons(table, rivals, battle)),
    verdictLine(table, { earlier: true }),
  );
}

/** @param {BoxTable} table */
function readout(table) {
  const { contest, attempting, challenger, counters, waits_for: due } = table.game;
  const verdict = verdictLine(table, { earlier: due.length > 0 });
  if (attempting) return attemptScreen(table, attempting, verdict);
  if (challenger) return challengeScreen(table, challenger);
  if (contest) return contestScreen(table, contest, verdict);
  if (verdict) return h("div.six-screen.column", verdict);
  return !counters && tape(table);
}

/**
 * The latest spins on punched tape, each over its number in binary holes.
 * @param {BoxTable} table
 */
function tape(table) {
  const { recent } = table.game;
  if (recent.length === 0) return h("p.six-tape.blank", table.t("six-million.panel.ready"));
  const punched = [...recent].reverse().map((value) => {
    const holes = PUNCHED_BITS.map((bit) => h("i", { class: { on: value & bit } }));
    return [value, h("span.six-holes", holes)];
  });
  return list("ol.six-tape", punched, table.t("six-million.panel.recent"));
}

/** @param {BoxTable} table */
function keys(table) {
  const { counters, agents } = table.game;
  /** @param {"spin_off" | "battle" | "attempt"} request */
  const open = (request) => {
    if (request !== "attempt" && agents.length === 2) {
      return table.send({ type: request, seats: [1, 2] });
    }
    Object.assign(table.ui, { request, picked: null, assignment: null });
  };
  return h(
    "div.six-keys.control",
    /** @type {const} */ (["spin_off", "battle", "attempt"]).map((request) =>
      consoleKey(table, request, request, {
        "aria-disabled": !table.can(request),
        onclick: () => open(request),
      }),
    ),
    consoleKey(table, "cards", "cards", {
      "aria-pressed": counters,
      "aria-disabled": !table.can("counters"),
      onclick: () => table.send({ type: "counters", on: !counters }),
    }),
  );
}

/** @param {BoxTable} table */
function cancelButton(table) {
  return button(table.t("six-million.panel.cancel"), () => table.send({ type: "cancel" }), {
    kind: "quiet",
    icon: "back",
    disabled: !table.can("cancel"),
  });
}

/** @param {BoxTable} table */
function cardCounters(table) {
  /** @type {(seat: number, change: number) => ReturnType<h>} */
  const step = (seat, change) => {
    const command = { type: "cards", seat, change };
    return iconButton(
      change > 0 ? "plus" : "minus",
      table.t(`six-million.panel.${change > 0 ? "one_more" : "one_less"}`, { seat }),
      () => table.send(command),
      { disabled: !table.can(command) },
    );
  };
  const label = table.t("six-million.panel.power_cards");
  return roster(table, "ul.six-counters", { label }, (seat) => {
    const { cards } = table.game.agents[seat - 1];
    const sent = table.pending({ type: "cards", seat });
    const shown = sent.reduce((sum, { change }) => sum + change, cards ?? 0);
    return [
      h("div.line-spread", step(seat, -1), h("b", Math.max(0, shown)), step(seat, 1)),
      cards === 0 && h("small", table.t("six-million.panel.empty_handed")),
    ];
  });
}

/** @param {BoxTable} table */
function winnerPicker(table) {
  const picks = playerButtons(table, seatsOf(table), (seat) =>
    table.send({ type: "winner", seat }),
  );
  const nobody = button(table.t("six-million.panel.nobody"), () => table.send({ type: "winner" }));
  return screen(
    table.t("six-million.panel.who_won"),
    h("div.six-picks.two-columns.whole-names", picks, nobody),
  );
}
