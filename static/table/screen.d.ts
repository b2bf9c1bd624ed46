import type { Config } from "../js/protocol.js";
import type { Client } from "./net/client.js";
import type { Play } from "./play.js";
import type { Arrangement } from "./rack/arrangement.js";
import type { Piece, Spot } from "./rack/layout.js";
import type { Store } from "./store.js";

/** The parts that views read and controls call. */
export interface Screen {
  config: Config;
  store: Store;
  client: Client;
  rack: Arrangement;
  play: Play;
  /** The tile in mid-drag. */
  held: Held | null;
  /** Another hand, to show on the felt until the player's own is dealt. */
  watched: Store | null;
  render(): void;
  /** Let go of this table, once `config` names the next. */
  moveOn(): void;
}

/** As much of the screen as it takes to draw the table, which a replay has too. */
export type Scene = Pick<Screen, "store" | "rack" | "held">;

export interface Held {
  source: Source;
  over: Target | null;
}

export type Source = { from: "rack"; piece: Piece } | { from: "stock" | "pile" };

export type Target =
  | { to: "rack"; spot: Spot }
  | { to: "meld"; meld: number; element: HTMLElement }
  | { to: "discard" | "put_back" | "indicator"; element: HTMLElement };
