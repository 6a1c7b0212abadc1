import type { Table } from "../../types.js";

export type Phase = "day" | "night";

export interface Call {
  number: number;
  seat: number;
  phase: Phase | null;
  margin_ms: number | null;
  dead_heat: number[];
}

export interface Tally {
  alive: number;
  treasures: number;
}

export interface Card {
  name: string;
  kind: string;
  phase: Phase | null;
  guarded: boolean;
  look: string | null;
}

export interface Flip {
  number: number;
  seat: number;
  card: Card;
  reactions_ms: Record<number, number>;
  raid: { seat: number; left: number } | null;
  outcome: { what: string; seat: number | null } | null;
}

export interface Task {
  kind: "aim" | "run" | "drum" | "swat";
  button: number;
  target: number | null;
  left: number | null;
}

export interface Mission {
  stage: "demonstration" | "landing" | "mission" | "count" | "shoot_off" | "over";
  phase: Phase | null;
  demonstrating: Phase | "scream" | null;
  slaps: "buttons" | "phones" | "mixed";
  ears_only: boolean;
  handicaps_ms: number[];
  calls: Call[];
  verdict_held: boolean;
  slaps_won: number[];
  tallies: Tally[] | null;
  scores: (number | null)[];
  places: number[];
  won_by: "treasures" | "shoot_off" | null;
  shoot_off: { seats: number[]; round: number; hits: Record<number, boolean> } | null;
}

export interface Cards {
  squads: (Tally & { score: number; deck: number })[];
  pile: number;
  flip: Flip | null;
  actor: number | null;
  task: Task | null;
}

export type AnyTable = Table<Mission>;
export type BoxTable = Table<Mission & { soundtrack_only: boolean }>;
export type BoxlessTable = Table<Mission & Cards>;
