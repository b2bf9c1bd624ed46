/** What the replay screen is told and fetches. */
import type { HandResult, Move, Outlook, Seat, TableEvent, Tile, View } from "../js/protocol.js";

export interface Config {
  hands: number;
  source: string;
  csrf: string;
  players: Seat[];
  /** An uploaded record, which goes back to the server with each request. */
  record?: string;
  link?: string;
  seat?: number | null;
  review?: { url: string; start: boolean } | null;
  sharing?: Sharing | null;
}

export interface Sharing {
  url: string;
  by_you: boolean;
  by_others: boolean;
}

export interface OpenRack {
  tiles: Tile[];
  groups: Tile[][];
  rest: Tile[];
}

export interface Position {
  game: View;
  racks: OpenRack[];
  events: TableEvent[];
}

export interface Point {
  move: number;
  goal: Outlook["goal"];
  draws: number;
}

export interface Hand {
  hand: number;
  sheet: HandResult[];
  positions: Position[];
  distances: Point[][];
}

export type Finding = { hand: number; move: number; okey: Tile; played: Move; better: Move[] } & (
  | { fault: "missed_finish"; on_offer: Tile | null }
  | { fault: "missed_opening"; on_offer: Tile | null; by_pairs: boolean; value: number; bar: number }
  | { fault: "missed_bonus"; by_pairs: boolean; value: number; points: number }
  | { fault: "needless_penalty"; reason: "okey_discard" | "playable_discard" | "put_back"; points: number }
  | { fault: "needless_penalty"; reason: "short_opening"; points: number; value: number; bar: number }
  | { fault: "weak_discard"; best: Outlook; chosen: Outlook }
  | { fault: "weak_discard"; points: number }
);

export interface Report {
  status: "none" | "working" | "done" | "failed";
  hands: number;
  done: number;
  findings: Finding[];
}
