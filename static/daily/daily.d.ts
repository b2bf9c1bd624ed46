/** What the pages of the deal of the day are told. */
import type { Config, Move, Tile } from "../js/protocol.js";
import type { Finding } from "../replay/replay.js";

export interface TableConfig extends Config {
  day: string;
  play: string;
  /** Milliseconds between the bots' moves. */
  pace: number;
  csrf: string;
}

/** A move of the player's, and the rack that it was made on. */
export interface Moment {
  move: number;
  turn: number;
  okey: Tile;
  rack: { groups: Tile[][]; rest: Tile[] };
}

export interface Review {
  findings: (Finding & Moment)[];
  /** Where Hard would first have played otherwise. */
  parting: (Moment & { played: Move[]; hard: Move[] }) | null;
}

/** The addresses are null until the day is over. */
export interface ResultConfig {
  id: string;
  review: Review;
  replay: string | null;
  record: string | null;
}
