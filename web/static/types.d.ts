/** What views are handed. docs/api.md describes the state, and docs/panel.md how to use it. */

export type Fields = Record<string, any>;
export type Command = { type: string } & Fields;
export type Text = { key: string; fields: Fields };
export type LogEvent = { n: number; t: number; type: string } & Fields;

export interface GameBase {
  id: number;
  name: string;
  mode: "box" | "boxless";
  players: string[];
  bots: number[];
  stations: number[];
  paused: boolean;
  over: boolean;
  winners: number[];
  spinning: boolean;
  value: number | null;
  faces: number | null;
  elapsed_s: number;
  live: boolean;
  clocked: boolean;
  prompt: Text | null;
  /** The seats whose turn it is. */
  waits_for: number[];
  /** Whether phones may type in a real roll. */
  typed_rolls: boolean;
  /** By seat: the names to show, whose seat it is, and who plays it now. */
  names: string[];
  creatures: string[];
  owners: (string | null)[];
  holders: (string | null)[];
  /** By seat. `away` is a silent phone; `undecided` has no phone, and has yet to choose. */
  devices: ("phone" | "away" | "shared" | "button" | "undecided" | "bot")[];
  /** The seats for which any phone may make a move that does not race. */
  unattended: number[];
  /** The seats whose players have left the game. */
  departed: number[];
  /** The seats that have yet to say that they are ready. */
  awaited: number[];
  question: string;
  /** A kit's own; a score pad may have a title too. */
  title?: string;
  emoji?: string;
  about?: string;
  /** Whether each seat needs a phone on which to see something. */
  needs_phones?: boolean;
}

export interface Person {
  id: string;
  name: string;
  creature: string;
  language: "en" | "fr" | null;
  help: number;
  played: string[];
  /** Their phone has been heard this hour; and in the last few seconds. */
  here: boolean;
  present: boolean;
}

/** One result of a spinner, one side of a die, or one card. */
export interface Face {
  label: string;
  weight?: number;
  count?: number;
  colour?: string;
  emoji?: string;
  picture?: string;
}

export interface Seen {
  revision: number;
  game: number;
  question: string;
}

export interface GameAside {
  id: string | number;
  name: string;
  mode: string;
  players: string[];
  saved_at: string;
  title: string;
}

/** A tile in the lobby: a game, perhaps with options and a title of its own. */
export interface Choice {
  id: string;
  game: string;
  title: string;
  options: Fields;
  /** Those that the buttons cannot play alone. */
  phone_modes: string[];
  emoji: string;
}

/** How far somebody has got in choosing a game. */
export type Look = { choice?: string; mode?: string; preset?: string };

export interface LobbySeat {
  id?: string;
  name: string;
  creature: string;
  station: number | null;
  in: boolean;
}

export interface Lobby {
  /** Whether the TV shows it in the place of the game. */
  shown: boolean;
  choices: Choice[];
  /** A choice's id, by the id of a person or of a shared phone. */
  votes: Record<string, string>;
  choosing:
    | (Look & {
        step: "phone" | "stepping" | "joining";
        by?: string | null;
        text?: Text;
        seats?: LobbySeat[];
      })
    | null;
}

export interface Entrant {
  station: number;
  name: string;
  creature: string;
  person: string | null;
  is_bot: boolean;
}

/** A block of the podium. A team stands on one. */
export interface Rank {
  seats: number[];
  place: number;
  score: number | null;
  won: boolean;
  team: number | null;
}

/** A result as the ceremony shows it. Its seats count from 1 in `players`. */
export interface Verdict {
  players: Entrant[];
  ranks: Rank[];
  remarks: Text[];
  ending: { why: Text; unit: string; details: Text[] };
  headline: Text;
  note: Text | null;
  /** If not, the table knows who won, but not who came second. */
  has_places: boolean;
}

export type Standing = { player: Entrant; place: number; total: number; gained: number };

export interface CeremonyStep {
  /** Which verdict it shows. */
  act: number;
  name: "scene" | "why" | "count" | "podium" | "standings";
  /** In the count, the best place that has been revealed. */
  place: number;
  running: boolean;
}

export interface NewRecord {
  seat: number;
  score: number;
  previous: number;
  of_table: boolean;
}

export interface Cup {
  games: { game: string; title: string; emoji: string }[];
  played: number;
  goes_on: boolean;
  /** Whether the game on the table is one of its own. */
  is_on_table: boolean;
}

export interface State {
  run: string | number;
  revision: number;
  game: GameBase;
  actions: Command[];
  /** For whom each action is; the types that race; those of which every tap is meant. */
  moves: {
    movers: number[][];
    racing: string[];
    repeating: string[];
    /** What a player must be told, and agree to, before each of these moves. */
    warnings: { move: Command; text: Text }[];
  };
  people: Person[];
  /** The latest people to be removed or merged, who can be brought back. */
  unlisted: { id: string; name: string; merged: boolean }[];
  /** The next game's seats: people's ids, and bots. */
  lineup: string[];
  creatures: string[];
  lobby: Lobby;
  /** Both are null unless the game has ended with a result. */
  ceremony: { verdicts: Verdict[]; standings: Standing[]; games: number } | null;
  ceremony_step: CeremonyStep | null;
  cup: Cup | null;
  knocks: { code: string; tv: boolean }[];
  /** The phone that plays the sound, if the console does not. */
  speaker: string | null;
  network: "unavailable" | "searching" | "wifi" | "cable" | "hotspot" | "joining";
  menu_answer: Text[];
  log: LogEvent[];
  undo: { event: LogEvent | null; label: string } | null;
  /** Only the latest of `aside_count`. */
  aside: GameAside[];
  aside_count: number;
  /** The ids of the games that were added by hand, and may still be taken out. */
  recorded: number[];
  new_records: NewRecord[];
  sound: { volume: number; muted: boolean; voice: boolean };
  devices: Record<string, { state: string; detail: string; remarks: Text[] }>;
  lights: { lit: boolean[]; colours: (string | null)[]; lamps: boolean[] };
  mock: { ring: boolean[]; lamps: boolean[] } | null;
  console: { seats: number; can_power_off: boolean };
  notices: Text[];
  menu: { place: number; text: Text } | null;
  phones: { phone: string; seat: number | null; uncertainty_ms: number | null }[];
  wiring: any;
  language: "en" | "fr";
}

/** What the table tells this screen alone. */
export interface Own {
  /** This screen's public id. */
  screen: string;
  /** The id of the person who holds it. */
  me: string | null;
  seats: number[];
  secrets: Record<number, Fields>;
}

/** A status of 0 means that the table was not reached, or that the command was not sent. */
export interface Answer {
  ok: boolean;
  status: number;
  body: Fields;
}

/** `View` is what the game's own `view()` adds to `state.game`. */
export interface Table<View = Fields> {
  state: State;
  game: GameBase & View;
  /** Who holds this phone. */
  me: Person | null;
  language: "en" | "fr";
  /** A message in this phone's language. */
  t(key: string, fields?: Fields): string;
  /** An event, worded as in the log. */
  tell(event: { type: string } & Fields): string;
  /** The player's name, or "Player N". */
  name(seat: number): string;
  /** The button at which a player sits, which gives them their colour and number. */
  station(seat: number): number;
  /** The legal actions of that type, or with all of those fields. */
  all(wanted: string | Fields): Command[];
  find(wanted: string | Fields): Command | undefined;
  can(wanted: string | Fields): boolean;
  /** Never rejects. It waits through a drop, and shows whether it counted. It may ask first. */
  send(command: Command): Promise<Answer>;
  /** Sends a command stamped with the table's time at `event`, a pointerdown or keydown. */
  slap(command: Command, event: Event): Promise<Answer>;
  /** Call from `render` while slaps are possible, to keep this phone's clock estimate fresh. */
  keepClock(seat: number | null): void;
  /** This phone's id in `state.phones`. */
  phone: string;
  /** What the game's `view_for` gives, for each seat that this phone's holder plays. */
  secrets: Record<number, Fields>;
  /** The seat of the person who holds this phone. Null on a shared phone, and on the TV. */
  seat: number | null;
  /** The seats that this phone plays. Their pads are here, and on no other person's phone. */
  seats: number[];
  /** True for those, for unattended ones, and for any seat on a shared phone. */
  mayMove(seat: number): boolean;
  /** This is the TV, which shows no controls. */
  watching: boolean;
  /** The commands that this phone has sent, and that the state does not show yet, oldest first. */
  pending(wanted: string | Fields): Command[];
  /** This phone's scratch state, emptied when another game starts. */
  ui: Fields;
  /** Renders again. This happens by itself after every handler and every change of state. */
  redraw(afterMs?: number): void;
  /** Seconds of play at this instant, counted on from the latest state. */
  elapsed(): number;
  /** Tells screen readers something that is neither an event nor the prompt. */
  announce(text: string): () => void;
}

export interface VNode {
  selector: string;
  props: Props;
  children: (VNode | string)[];
}

export type Child = VNode | string | number | boolean | null | undefined | Child[];

export interface Props {
  key?: string | number;
  class?: string | false | null | Record<string, unknown>;
  style?: Record<string, string | number | null | undefined>;
  onmount?: (element: any) => unknown;
  onunmount?: (element: any) => unknown;
  onclick?: (event: MouseEvent) => unknown;
  onpointerdown?: (event: PointerEvent) => unknown;
  onkeydown?: (event: KeyboardEvent) => unknown;
  oninput?: (event: Event & { target: HTMLInputElement }) => unknown;
  onchange?: (event: Event & { target: HTMLInputElement }) => unknown;
  onsubmit?: (event: SubmitEvent) => unknown;
  [attribute: string]: unknown;
}

export interface View {
  render(table: Table<any>): Child;
}
