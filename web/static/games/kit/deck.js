// Cards face up, and the secret ones, which show only while a finger holds them down.

import { bigButton, button, colourClass, faceArt, h, roster } from "../../widgets/index.js";

/** @import { Face } from "../../types.js" */
/** @import { DeckTable } from "./types.js" */

/** @param {DeckTable} table */
export function piece(table) {
  const { face_up, hands, left, draws } = table.game;
  const top = face_up.at(-1);
  const hidden = hands.filter(({ card }) => !card).map(({ seat }) => seat);
  const mine = hidden.filter((seat) => table.seats.includes(seat));
  const shown = [table.ui.seat, table.seat, ...mine].find((seat) => mine.includes(seat));
  const showsHands = hands.length > 0 && (table.watching || hands.length > 1 || !shown);
  return [
    shown && secretCard(table, shown),
    top && card(top, draws),
    !top && !shown && hands.length < 2 && h("div.card-face.card-back"),
    showsHands && handList(table, mine, shown),
    table.game.deal !== "everybody" && h("p.footnote", table.t("kit.ui.left", { count: left })),
  ];
}

/** @param {DeckTable} table */
export function summary({ game, t }) {
  const top = game.face_up.at(-1);
  return top?.label ?? (game.hands.length ? t("kit.ui.dealt") : null);
}

/** @param {DeckTable} table */
export function buttons(table) {
  const { deal, turn } = table.game;
  const commands = {
    face_up: { type: "draw" },
    everybody: { type: "deal", seat: null },
    turn: { type: "deal", seat: turn },
  };
  const reveal = () => table.send({ type: "reveal" });
  const main = bigButton(table, { label: table.t(`kit.ui.deal.${deal}`), command: commands[deal] });
  if (!table.can("reveal")) return main;
  const show = button(table.t(`kit.ui.reveal.${deal === "turn" ? "one" : "all"}`), reveal);
  return deal === "everybody" ? show : [main, show];
}

/**
 * @param {Face} face
 * @param {string} [key]
 */
function card(face, key) {
  return h(
    "div.card-face.placard",
    { key, class: { [colourClass(face.colour)]: face.colour, long: face.label.length > 18 } },
    faceArt(face),
    h("bdi", face.label),
  );
}

/**
 * A phone that is passed round is sent a card only while it asks to look, and everybody is told.
 * @param {DeckTable} table
 * @param {number} seat
 */
function secretCard(table, seat) {
  const { ui } = table;
  const face = table.secrets[seat]?.card;
  const look = () => {
    if (ui.looking === seat) return;
    [ui.looking, ui.hasAsked] = [seat, !table.me];
    return ui.hasAsked && table.send({ type: "peek", seat });
  };
  const hide = () => {
    const hadAsked = ui.hasAsked;
    [ui.looking, ui.listening, ui.hasAsked] = [null, null, false];
    return hadAsked && table.send({ type: "peek" });
  };
  const listen = () => {
    ui.listening = seat;
    ui.readings = (ui.readings ?? 0) + 1;
    if (table.me || ui.hasAsked) return;
    ui.hasAsked = true;
    return table.send({ type: "peek", seat });
  };
  const readOut = () => {
    (ui.withdrawals ??= []).push(table.announce(face.label));
    ui.listening = null;
    // A key that is still held down hides the card when it is released.
    if (ui.looking !== seat) hide();
  };
  const passOn = () => {
    for (const withdraw of ui.withdrawals?.splice(0) ?? []) withdraw();
    return hide();
  };
  const name = table.t("kit.ui.look", { seat });
  return h(
    "button.secret-card.control",
    {
      key: seat,
      onpointerdown: look,
      onkeydown: (event) => [" ", "Enter"].includes(event.key) && look(),
      // A screen reader clicks with no pointer, and cannot hold: the card is read to it instead.
      onclick: (event) => event.detail === 0 && listen(),
      onpointerup: hide,
      onpointercancel: hide,
      onpointerleave: hide,
      onkeyup: hide,
      onblur: hide,
      onunmount: passOn,
      oncontextmenu: (/** @type {Event} */ event) => event.preventDefault(),
    },
    h("div.card-face.card-back.placard", h("span", name)),
    face && ui.looking === seat && card(face),
    // A shared phone has to wait for the card, so it is read by the render that first has it.
    face && ui.listening === seat && h("span.unseen", { key: ui.readings, onmount: readOut }),
  );
}

/**
 * @param {DeckTable} table
 * @param {number[]} passedRound The seats among which this phone chooses whose card it shows.
 * @param {number | undefined} chosen
 */
function handList(table, passedRound, chosen) {
  const faces = new Map(table.game.hands.map(({ seat, card: face }) => [seat, face]));
  const draw = (/** @type {number} */ seat) => {
    const face = faces.get(seat);
    const choose = () => (table.ui.seat = seat);
    const reveal = () => table.send({ type: "reveal", seat });
    const mayReveal = seat === chosen && table.can({ type: "reveal", seat });
    return [
      face ? h("span.line.hand", faceArt(face), h("bdi", face.label)) : h("span.hand", "?"),
      mayReveal && button(table.t("kit.ui.reveal.one"), reveal, { kind: "quiet" }),
      seat !== chosen && passedRound.includes(seat) && button(table.t("kit.ui.pass"), choose),
    ];
  };
  const tiles = roster(table, "ol", { seats: [...faces.keys()], marked: chosen }, draw);
  return h("div.hands", { style: { "--hands": faces.size } }, tiles);
}
