// Any board: each assignment is a track that snakes through rows of up to seven spaces.

import { h, houseBadge, seatDot } from "../../kit/index.js";
import { glyph } from "./art.js";

/** @import { GlyphName } from "./art.js" */
/** @import { RaceTable, Space } from "./types.js" */

const WIDEST_ROW = 7;
const WIDEST_STRIP = 15;

/** @param {RaceTable} table */
export function board(table) {
  const { tracks, agents, due, winners } = table.game;
  const focus = agents[(due[0] ?? winners[0] ?? 1) - 1].assignment;
  return h(
    "div.six-board",
    tracks.map((_, index) => track(table, index + 1, index + 1 === focus)),
  );
}

/**
 * A space's picture.
 * @param {Space} space
 * @param {number} [needed] The number on a last space.
 */
export function tile({ kind, cards }, needed) {
  const words = { pay: `−${cards}`, last: `${needed}+` }[kind];
  return h(
    "span.six-tile",
    { class: `is-${kind}`, "aria-hidden": true },
    words ?? glyph(/** @type {GlyphName} */ (kind)),
  );
}

/**
 * @param {RaceTable} table
 * @param {Space} space
 * @param {number} needed
 */
export function spaceName(table, space, needed) {
  return table.t(`six-million.space.${space.kind}`, { cards: space.cards, needed });
}

/**
 * What each kind of space on this board does.
 * @param {RaceTable} table
 */
export function legend(table) {
  const { tracks, needed, house } = table.game;
  const spaces = tracks.flatMap(({ spaces }) => spaces);
  const kinds = spaces.filter(
    (space, index) =>
      space.kind !== "plain" && spaces.findIndex(({ kind }) => kind === space.kind) === index,
  );
  return h(
    "details.six-legend",
    h("summary", table.t("six-million.panel.legend"), " ", house && houseBadge(table)),
    h(
      "ul",
      kinds.map((space) => h("li", tile(space, needed[0]), spaceName(table, space, needed[0]))),
    ),
  );
}

/**
 * @param {RaceTable} table
 * @param {number} assignment
 * @param {boolean} focused On a phone, the other tracks shrink to strips.
 */
function track(table, assignment, focused) {
  const { tracks, house } = table.game;
  const { name, spaces } = tracks[assignment - 1];
  const rows = Math.ceil(spaces.length / WIDEST_ROW);
  const columns = Math.ceil(spaces.length / rows);
  const strip = Math.ceil(spaces.length / Math.ceil(spaces.length / WIDEST_STRIP));
  const numbered = table.t("six-million.panel.assignment", { assignment });
  const title = house ? table.t(`six-million.house_assignment.${assignment}`) : name;
  return h(
    "section.six-track",
    { class: { focused, [`band-${assignment - 1}`]: true } },
    h("h2", h("b", numbered), " ", h("bdi", title)),
    h(
      "ol",
      { style: { "--columns": columns, "--strip": strip } },
      spaces.map((_, index) => cell(table, assignment, index, columns)),
    ),
  );
}

/**
 * @param {RaceTable} table
 * @param {number} assignment
 * @param {number} index
 * @param {number} columns
 */
function cell(table, assignment, index, columns) {
  const { tracks, agents, needed, due } = table.game;
  const space = tracks[assignment - 1].spaces[index];
  const [row, along] = [Math.floor(index / columns), index % columns];
  const leftward = row % 2 === 1;
  const onward = along === columns - 1 ? "down" : leftward ? "left" : "right";
  const here = agents.filter(
    (agent) => agent.assignment === assignment && agent.space === index + 1,
  );
  return h(
    "li.six-space",
    {
      class: space.kind !== "last" && `to-${onward}`,
      style: { "--row": row + 1, "--column": leftward ? columns - along : along + 1 },
    },
    tile(space, needed[assignment - 1]),
    h("span.unseen", spaceName(table, space, needed[assignment - 1])),
    h(
      "span.six-markers",
      { style: { "--count": here.length } },
      here.map(({ seat }) =>
        h(
          "span.six-marker",
          { key: seat, class: { due: due[0] === seat } },
          seatDot(table.station(seat)),
          h("span.unseen", table.name(seat)),
        ),
      ),
    ),
  );
}
