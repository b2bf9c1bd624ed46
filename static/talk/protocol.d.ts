/** The talk frames of docs/protocol.md, for the type checker. Nothing here is loaded by a browser. */
import type { Store } from "../table/store.js";
import type { Card, CardRequest, News, Standing } from "./cards/frames.js";

export interface Message {
  type: "chat";
  message: number;
  seat: number | null;
  name: string;
  face: string;
  text: string;
  phrase: string | null;
  emoji: string | null;
  at: number;
}

export interface Overview {
  type: "talk";
  chat: { typing: boolean; longest: number; notice: string | null };
  voice: boolean;
  direct: boolean;
  phrases: { phrase: string; text: string; emoji: string | null }[];
  reasons: { reason: string; text: string }[];
  muted: number[];
  blocked: number[];
  asking: number[];
  treats: Standing[];
  messages: Message[];
}

export interface Peer {
  peer: string;
  seat: number;
  speaks: boolean;
  muted: boolean;
}

export interface Roster {
  type: "voice";
  you: { peer: string; speaks: boolean; notice: string | null };
  peers: Peer[];
  ice: RTCConfiguration;
}

export interface Signal {
  type: "signal";
  peer: string;
  kind: "offer" | "answer";
  attempt: number;
  sdp: string;
}

export type TalkFrame = Message | Overview | Roster | Signal | Card | News;

export type TalkRequest =
  | { type: "talk" | "leave_voice" }
  | { type: "join_voice"; direct: boolean; call: string }
  | { type: "chat"; text: string }
  | { type: "phrase"; phrase: string }
  | { type: "mute" | "unmute" | "block" | "unblock"; seat: number }
  | { type: "report"; seat?: number; message?: number; reason: string; text: string }
  | CardRequest
  | Signal;

/** The table's client, as chat and voice use it. */
export interface Line {
  tell(request: TalkRequest): boolean;
  /** Null if it was refused, which the client has shown, or if the connection was lost. */
  ask(request: TalkRequest): Promise<object | null>;
  listen(listener: (frame: TalkFrame) => void): void;
}

/** What the parts of chat and voice share. */
export interface Talk {
  store: Store;
  line: Line;
  overview: Overview | null;
  /** By seat, those who have joined voice, and whether they can be heard just now. */
  voices: Map<number, boolean>;
  renderSeats(): void;
}
