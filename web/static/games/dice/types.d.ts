import type { Table } from "../../types.js";

export interface Thrown {
  dice: string;
  sides: number[];
  faces: number[];
  bonus: number;
  total: number;
}

export type DiceTable = Table<{
  sides: number;
  recent: number[];
  handful: string | null;
  handful_sides: number[];
  handfuls: string[];
  throws: Thrown[];
  throw_count: number;
  on_the_table: boolean;
  latest: (number | null)[];
}>;
