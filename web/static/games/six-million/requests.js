// The sheets that ask who takes part in a spin-off, a battle or an attempt.

import { button, h, icon, playerChip, seatsOf, segmented, sheet } from "../../widgets/index.js";

/** @import { Child, Command } from "../../types.js" */
/** @import { BoxTable } from "./types.js" */

/**
 * @param {BoxTable} table
 * @param {number[]} seats
 * @param {(seat: number) => unknown} pick
 * @param {number[]} [picked] Where several can be.
 */
export function playerButtons(table, seats, pick, picked) {
  return seats.map((seat) => {
    const isPicked = picked?.includes(seat);
    const props = { "aria-pressed": isPicked, onclick: () => pick(seat) };
    return h("button.button", props, playerChip(table, seat), isPicked && icon("check"));
  });
}

/**
 * @param {BoxTable} table
 * @param {"spin_off" | "battle"} type
 */
export function contestSheet(table, type) {
  const everybody = seatsOf(table);
  /** @type {number[]} */
  const picked = (table.ui.picked ??= type === "spin_off" ? everybody : []);
  /** @param {number} seat */
  const pick = (seat) => {
    const seats = picked.includes(seat)
      ? picked.filter((each) => each !== seat)
      : [...picked, seat];
    table.ui.picked = seats;
    return type === "battle" && seats.length === 2 && call(table, { type, seats });
  };
  const start = button(
    table.t("six-million.panel.start"),
    () => call(table, { type, seats: everybody.filter((seat) => picked.includes(seat)) }),
    { kind: "primary", disabled: picked.length < 2 },
  );
  return requestSheet(
    table,
    table.t(`six-million.panel.${type}`),
    type === "spin_off" && start,
    h("p.muted", table.t(`six-million.panel.pick_${type}`)),
    h("div.six-picks.two-columns.whole-names", playerButtons(table, everybody, pick, picked)),
  );
}

/** @param {BoxTable} table */
export function attemptSheet(table) {
  const { agents, needed } = table.game;
  const movable = agents.filter(({ seat }) => table.mayMove(seat));
  /** @type {number} 0 is the assignment that the table remembers for each player. */
  const chosen = table.ui.assignment ?? 0;
  const label = table.t("six-million.panel.which_assignment");
  return requestSheet(
    table,
    table.t("six-million.panel.attempt"),
    null,
    h("p.muted", label),
    segmented({
      label,
      value: chosen,
      choices: [
        { value: 0, label: table.t("six-million.panel.remembered") },
        ...needed.map((_, index) => ({ value: index + 1, label: index + 1 })),
      ],
      onchange: (value) => (table.ui.assignment = value),
    }),
    h("p.muted", table.t("six-million.panel.pick_attempt")),
    movable.map((agent) => {
      const assignment = chosen || agent.assignment;
      const attempt = assignment === agent.assignment ? agent.attempt : 1;
      return h(
        "button.button.six-offer.whole-names",
        { onclick: () => call(table, { type: "attempt", seat: agent.seat, assignment }) },
        playerChip(table, agent.seat),
        h("small", table.t("six-million.panel.standing", { assignment, attempt })),
      );
    }),
  );
}

/**
 * @param {BoxTable} table
 * @param {string} title
 * @param {Child} footer
 * @param {...Child} children
 */
function requestSheet(table, title, footer, ...children) {
  return sheet(table, { title, footer, onclose: () => (table.ui.request = null) }, children);
}

/**
 * @param {BoxTable} table
 * @param {Command} command
 */
function call(table, command) {
  table.ui.request = null;
  return table.send(command);
}
