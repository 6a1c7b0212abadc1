import type { Table, Text } from "../types.js";

export interface Lesson {
  /** From 1. */
  step: number;
  steps: number;
  stage: "listen" | "try" | "right" | "seen" | "wrong" | "over";
  words: Text;
  /** Whose go it is, or null for everybody's. */
  seat: number | null;
  /** Selectors in the game's view. The first that finds something to see is pointed at. */
  points: string[];
  /** What is pointed at must be left alone. */
  hands_off: boolean;
}

export type LessonTable = Table<{ lesson: Lesson }>;
