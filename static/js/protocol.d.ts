/** The frames of docs/protocol.md, for the type checker. Nothing here is loaded by a browser. */

export type Tile = string;
export type MeldKind = "run" | "set" | "pair";
export type End = "low" | "high";
export type SortOrder = "runs" | "pairs";

export interface Meld {
  kind: MeldKind;
  tiles: Tile[];
}

export interface TableMeld extends Meld {
  seat: number;
  stands_for: (Tile[] | null)[];
  points: number;
}

export type Move =
  | { move: "draw" | "take" | "put_back" | "show" }
  | { move: "discard" | "finish"; tile: Tile }
  | { move: "lay"; melds: Meld[] }
  | { move: "add"; meld: number; tile: Tile; end?: End }
  | { move: "swap"; meld: number; tiles: Tile[] };

export interface Legal {
  draw: boolean;
  take: boolean;
  put_back: boolean;
  show: boolean;
  discard: boolean;
  finish: Tile[];
  lay: ("melds" | "pairs")[];
  adds: { tile: Tile; meld: number; end: End | null }[];
  swaps: { meld: number; tiles: Tile[] }[];
}

export interface ScoreLine {
  reason: string;
  points: number;
  base: number;
  doubled: string[];
}

export interface HandResult {
  hand: number;
  indicator: Tile;
  ending: "finish" | "stock" | "discards" | "show";
  finisher: number | null;
  tile: Tile | null;
  with_okey: boolean;
  is_pairs: boolean;
  in_one_go: boolean;
  melds: Meld[];
  racks: (Tile[] | null)[];
  lines: ScoreLine[][];
  points: number[];
  totals: number[];
  bowl: number | null;
}

export interface Rules {
  preset: string;
  open: boolean;
  teams: boolean;
  lowest_wins: boolean;
  rack_size: number;
  hands: number;
  wrap?: boolean;
  pairs?: boolean;
  target?: number;
  start?: number;
}

export interface View {
  rules: Rules;
  phase: "playing" | "between" | "over";
  hand: number;
  starter: number;
  turn: number | null;
  drawn: boolean;
  indicator: Tile;
  okey: Tile;
  rack: Tile[];
  counts: number[];
  stock: number;
  piles: Tile[][];
  taken: Tile[][];
  totals: number[];
  bowl: number | null;
  shown: number | null;
  melds: TableMeld[];
  opened: ({ kind: "melds" | "pairs"; value: number } | null)[];
  bar: { points: number; pairs: number } | null;
  twin: Tile | null;
  owed: Tile | null;
  lines: ScoreLine[][];
  playable: Tile[];
  costly: Tile[];
  risks: { put_back?: number; okey?: number; feed?: Record<Tile, [number, number]> };
  legal: Legal;
  result: HandResult | null;
  winners: number[] | null;
  places: number[] | null;
}

export type TableEvent =
  | { event: "deal"; hand: number; rack: Tile[] }
  | { event: "hand_over" | "match_over" }
  | { event: "draw"; seat: number; tile?: Tile }
  | { event: "take" | "put_back" | "discard" | "show" | "finish"; seat: number; tile: Tile }
  | { event: "lay"; seat: number; melds: number[]; opening: boolean }
  | { event: "add"; seat: number; meld: number; tile: Tile; end: End | null }
  | { event: "swap"; seat: number; meld: number; tiles: Tile[]; okeys: number }
  | { event: "penalty" | "bonus"; seat: number; reason: string; points: number }
  | { event: "timeout" | "extension" | "take_back"; seat: number };

export interface Seat {
  name: string;
  presence: "here" | "away" | "replaced" | "left";
  bot: boolean;
  vip: boolean;
  frame: string | null;
  title: string | null;
  /** Null where no server knows the players. */
  face: string | null;
  guest: boolean;
}

export interface Clock {
  kind: "turn" | "extra" | "fill" | "deal";
  seat: number | null;
  ends_at: number;
  length: number;
  spare: number;
}

export interface Reward {
  chips: number;
  fee: number;
  sp: number;
  xp: number;
  rating: number | null;
  forfeit: "walked_out" | "absent" | null;
}

/** What leaving now would cost. `wait` is in minutes. */
export interface Cost {
  type: "cost";
  id: string;
  stake: number;
  rating: number;
  league: boolean;
  wait: number;
}

export interface Tally {
  hands: number;
  wins: number;
  points: number;
  /** Only one's own. */
  chips: number | null;
}

export interface Wait {
  for: "players" | "company" | "hand" | "partner" | "people";
  watch: string | null;
  expected_at: number | null;
  expected: (string | null)[];
  deal_now: boolean;
  can_deal_now: boolean;
  wait_on: boolean;
  can_wait_on: boolean;
}

export interface Running {
  company: string;
  round: number;
  tally?: (Tally | null)[];
  leaving: boolean;
  counts: boolean;
  kept_until: number | null;
  wait: Wait | null;
}

export interface State {
  type: "state";
  version: number;
  now: number;
  table: {
    id: string;
    kind: string;
    status: "waiting" | "playing" | "finished" | "closed";
    rules: { preset: string } & Record<string, string | number | boolean>;
    teams: boolean;
    commitment: string;
    tier: string | null;
    stake: number;
    code: string | null;
    host: number | null;
    owner: number | null;
    listed: boolean;
    event: { name: string; url: string } | null;
    cap_at: number | null;
    /** Null where a turn is as long as usual. */
    turn_seconds: number | null;
    paused: boolean;
  };
  /** A spectator has no seat. */
  you: { seat: number | null; salt: string; ready: boolean; reward: Reward | null };
  seats: (Seat | null)[];
  clock: Clock | null;
  game: View | null;
  events: TableEvent[];
  running?: Running;
  sheet?: HandResult[];
  layout?: string | null;
}

/** How far a rack is from its goal, and the unseen tiles that bring it nearer. */
export interface Outlook {
  goal: "open" | "finish";
  draws: number;
  live: number;
  helping: Tile[];
}

export interface Hint {
  type: "hint";
  id: string;
  version: number;
  move: Move;
  outlook: Outlook | null;
}

export type Answer =
  | Hint
  | Cost
  | { type: "ack"; id: string; version: number; repeat: boolean }
  | { type: "refused"; id: string | null; code: string; message: string }
  | { type: "sorted"; id: string; groups: Tile[][]; rest: Tile[] }
  | { type: "goto"; id: string; url: string };

export type ServerFrame = State | Answer | { type: "heartbeat"; version: number; now: number };

export interface MoveFrame {
  type: "move";
  id: string;
  version: number;
  move: Move;
}

export type Request =
  | { type: "sync" | "ready" | "resume" | "cost" | "again" | "start" | "hint" | "take_back" | "deal_now" }
  | { type: "wait_on" | "leave_after"; on: boolean }
  | { type: "list_room"; listed: boolean }
  | { type: "leave"; unless_dealt?: boolean }
  | { type: "salt"; salt: string }
  | { type: "sort"; by: SortOrder }
  | { type: "arrange"; layout: string }
  | { type: "change_seat" | "add_bot" | "remove"; seat: number };

export type ClientFrame =
  | MoveFrame
  | (Request & { id?: string })
  | { type: "follow"; parts: Record<string, string>; id?: never }
  | { type: "come"; id?: never };

/** What any tab's socket may bring, once it follows parts of its page. */
export type TabFrame =
  { type: "part"; name: string; stamp: string; content: string } | { type: "summons"; url: string };

/** `replaced` (by another socket) and `denied` are final until the player acts. */
export type Link = "connecting" | "online" | "offline" | "replaced" | "denied";

export interface TransportListener {
  frame(frame: ServerFrame): void;
  link(link: Link): void;
}

/** Whatever carries frames to a table: a websocket, or anything else that speaks the protocol. */
export interface Transport {
  /** Begin, and from then on report frames and the state of the link. */
  open(listener: TransportListener): void;
  /** False if the frame could not be sent. */
  send(frame: ClientFrame): boolean;
  /** Try again now, even after a final close. */
  reconnect(): void;
}

/** What this kind of table does. `tables/kinds.py` explains each answer. */
export interface Policy {
  is_timed: boolean;
  has_coach: boolean;
  has_countdown: boolean;
  has_host: boolean;
  is_arranged: boolean;
  is_rated: boolean;
  is_running: boolean;
}

/** What the page is told about its table. */
export interface Config {
  policy: Policy;
  id: string;
  socket: string;
  lobby: string;
  record: string;
  fair: string;
  rules: string;
  /** The name of the club whose table it is. */
  club?: string | null;
  invite: string | null;
  friends: string | null;
  /** A spectator's page, and where they can go to sit down. */
  is_watching?: boolean;
  sit?: string | null;
}
