// A mission on the screen: the card, the task at hand and every squad.

import { dock, h, playerChip, ring, seatClass } from "../../kit/index.js";
import { cardBack, cardFace } from "./card.js";
import { ownPad, ownSeat, pad, seatPicker, timingNotes } from "./pads.js";
import { SQUAD_SIZE, art, lampIsLit, say, seats } from "./parts.js";
import { briefing, jungleRing, missionClock, phaseTag, scene } from "./scene.js";

/** @import { BoxlessTable, Flip, Task } from "./types.js" */

const GOOD_OUTCOMES = ["treasure", "camp", "empty_camp", "healer", "survived"];
const RETRY_MS = 500;

/** @param {BoxlessTable} table */
export function boxlessMission(table) {
  const own = ownSeat(table);
  const shootOff = table.game.shoot_off;
  const beforePlay = briefing(table);
  table.keepClock(own);
  acknowledge(table);
  return h(
    "div.split.mission.dealt",
    { class: { seated: own } },
    scene(table, centre(table)),
    h(
      "div.stack",
      beforePlay && [seatPicker(table), beforePlay],
      shootOff && h("h2.round", say(table, "ui.shoot_off", { round: shootOff.round })),
      h(
        "div.pads",
        (shootOff?.seats ?? seats(table)).map((seat) => squadTile(table, seat)),
      ),
      !beforePlay && seatPicker(table),
      own && dock(ownPad(table, own, ownCommand(table, own))),
    ),
  );
}

/**
 * Tells the table when the card is really drawn. A hidden page gets no frame, and says nothing.
 * @param {BoxlessTable} table
 */
function acknowledge(table) {
  const command = table.find("shown");
  const { ui } = table;
  if (!command || table.game.paused || ui.acknowledging === command.number) return;
  ui.acknowledging = command.number;
  requestAnimationFrame(async () => {
    await table.slap(command, new Event("shown"));
    // If the table still asks after that, the word was lost on the way.
    setTimeout(() => {
      if (ui.acknowledging === command.number) ui.acknowledging = null;
      table.redraw();
    }, RETRY_MS);
  });
}

/** @param {BoxlessTable} table */
function centre(table) {
  const { flip, task, phase, stage } = table.game;
  if (stage === "shoot_off" && task) return taskRing(table, task);
  if (stage !== "mission") return jungleRing(table);
  return [
    missionClock(table),
    phase && phaseTag(table, phase),
    h(
      "div.centre",
      { class: { tasked: task } },
      flip
        ? h(
            "div.flip",
            { key: flip.number, class: { passed: flip.outcome?.what === "unclaimed" } },
            cardFace(table, flip.card),
          )
        : h("div.flip", cardBack()),
      task && taskRing(table, task),
    ),
    flip && banner(table, flip),
  ];
}

/**
 * Who must act, or what came of the card.
 * @param {BoxlessTable} table
 * @param {Flip} flip
 */
function banner(table, { outcome, raid }) {
  const { actor, task } = table.game;
  const seat = actor ?? outcome?.seat;
  if (!seat) return null;
  const what = outcome?.what ?? "";
  let [mood, words] = ["asking", ""];
  if (task) words = say(table, `ui.task.${task.kind}`);
  else if (raid) words = say(table, "ui.raid", { count: raid.left });
  else
    [mood, words] = [GOOD_OUTCOMES.includes(what) ? "good" : "bad", say(table, `outcome.${what}`)];
  return h(
    "p.outcome",
    { key: mood, class: `${mood} ${seatClass(table, seat)}` },
    playerChip(table, seat),
    h("strong", words),
    mood === "bad" && h("span.cost", "−1", art("adventurer")),
  );
}

/**
 * @param {BoxlessTable} table
 * @param {Task} task
 */
function taskRing(table, { kind, target, left, button }) {
  const sight = h("path.sight", { d: "M-24 0h14M10 0h14M0-24v14M0 10v14M0-17a17 17 0 1 0 .01 0" });
  const labels = Array.from({ length: 8 }, (_, index) => (index + 1 === target ? sight : ""));
  const hub = {
    aim: "ui.hub.aim",
    run: lampIsLit(table, button) ? "ui.hub.press" : "ui.hub.run",
    drum: null,
    swat: null,
  }[kind];
  return ring(table, {
    labels,
    label: say(table, `ui.task.${kind}`),
    centre: hub ? h("span.hub-word", say(table, hub)) : h("span.ring-value", left),
  });
}

/**
 * @param {BoxlessTable} table
 * @param {number} seat
 */
function squadTile(table, seat) {
  const { alive, treasures, score } = table.game.squads[seat - 1];
  const reaction = table.game.flip?.reactions_ms[seat];
  const hit = table.game.shoot_off?.hits[seat];
  const command = tileCommand(table, seat);
  const adventurers = Array.from({ length: SQUAD_SIZE }, (_, index) =>
    art(index < alive ? "adventurer" : "lost"),
  );
  return pad(
    table,
    { seat, command },
    playerChip(table, seat),
    h("span.squad", adventurers),
    h("span.haul", { "aria-hidden": true }, art("gem"), treasures),
    h("span.unseen", say(table, "ui.squad", { alive, treasures })),
    h(
      "span.notes",
      !alive && h("span.note", say(table, "ui.out")),
      hit !== undefined && h("span.note.reaction", say(table, hit ? "ui.hit" : "ui.missed")),
      command?.type === "steal" && h("span.note.rob", say(table, "ui.rob")),
      reaction !== undefined && h("span.note.reaction", say(table, "ui.ms", { ms: reaction })),
      score < treasures && h("span.note", say(table, "ui.can_carry", { count: score })),
      timingNotes(table, seat),
    ),
  );
}

/**
 * A tile is that seat's button. On a player's own phone it serves only that player's moves.
 * @param {BoxlessTable} table
 * @param {number} seat
 */
function tileCommand(table, seat) {
  const { actor, task, flip, verdict_held } = table.game;
  const own = ownSeat(table);
  if (own && own !== actor) return null;
  if (task) return table.find({ type: "press", button: seat }) ?? null;
  // On a shared screen, a beaten slap must not pick its maker as the victim.
  if (flip?.raid && (own || !verdict_held)) {
    return table.find({ type: "steal", victim: seat }) ?? null;
  }
  return own ? null : slapFor(table, seat);
}

/**
 * @param {BoxlessTable} table
 * @param {number} seat
 */
function ownCommand(table, seat) {
  const { actor, task } = table.game;
  if (!task) return slapFor(table, seat);
  return actor === seat && task.button === seat ? { type: "press", button: seat } : null;
}

/**
 * @param {BoxlessTable} table
 * @param {number} seat
 */
function slapFor(table, seat) {
  const { stage, bots, squads } = table.game;
  const playing = stage === "mission" && !bots.includes(seat) && squads[seat - 1].alive > 0;
  return playing ? { type: "slap", seat } : null;
}
