/** The table as the server last told it. Views read it; only the client writes it. */
/** @import { HandResult, Link, Move, State, TableEvent, Tally } from "../js/protocol.js" */

/** @typedef {(events: TableEvent[], arrived: State | null) => void} Listener */

export class Store {
  /** @type {State | null} */
  state = null;
  /** @type {HandResult[]} */
  sheet = [];
  /** @type {(Tally | null)[]} By seat, at a running table. */
  tally = [];
  /** @type {Link} */
  link = "connecting";
  /** @type {Move | null} The move that is sent and not yet answered. */
  pending = null;
  /** What the organiser has said since play was paused. */
  news = "";
  /** Why running tables deal no new hand just now. */
  noDeals = "";
  #skew = 0;
  #toldVersion = -1;
  /** @type {Listener[]} */
  #listeners = [];

  get game() {
    return this.state?.game ?? null;
  }

  /** The seat at the bottom of the screen. At a running table the numbers turn each hand, and the players stay. */
  get seat() {
    return this.state?.you.seat ?? (4 - ((this.state?.running?.round ?? 0) % 4)) % 4;
  }

  /** From 1. At a running table a player counts their own hands, which go on when tables merge. */
  get handNumber() {
    const { game, running } = this.state ?? {};
    if (!running) return (game?.hand ?? 0) + 1;
    if (this.isWatching) return running.round + 1;
    return (this.tally[this.seat]?.hands ?? 0) + Number(game?.phase !== "over");
  }

  get isWatching() {
    return this.state?.you.seat === null;
  }

  get isMyTurn() {
    return this.isMe(this.game?.turn);
  }

  /** @param {number | null | undefined} seat */
  isMe(seat) {
    return seat === this.seat && !this.isWatching;
  }

  /** The time on the server's clock. */
  now() {
    return Date.now() + this.#skew;
  }

  /** @param {number} seat */
  nameOf(seat) {
    return this.state?.seats[seat]?.name ?? "";
  }

  /** @param {Listener} listener */
  subscribe(listener) {
    this.#listeners.push(listener);
  }

  /**
   * Take a state, unless a newer one is held. Its events are told once, however often it comes.
   * @param {State} state
   */
  accept(state) {
    if (this.state && state.version < this.state.version) return;
    this.state = state;
    this.#skew = state.now - Date.now();
    this.tally = state.running?.tally ?? this.tally;
    const result = state.game?.result;
    if (state.sheet) this.sheet = state.sheet;
    else if (result) this.sheet = [...this.sheet.filter((row) => row.hand !== result.hand), result];
    // A hand that had ended is in play again once its last moves are taken back.
    else this.sheet = this.sheet.filter((row) => row.hand !== state.game?.hand);
    const events = state.version > this.#toldVersion ? state.events : [];
    if (events.length) this.#toldVersion = state.version;
    this.#tell(events, state);
  }

  /**
   * Forget this table, to follow another.
   * @returns {Store} what was held
   */
  moveOn() {
    const past = Object.assign(new Store(), this, { pending: null });
    Object.assign(this, { state: null, sheet: [], tally: [] });
    this.#toldVersion = -1;
    return past;
  }

  /** @param {Partial<Pick<Store, "link" | "pending" | "news" | "noDeals">>} change */
  update(change) {
    Object.assign(this, change);
    this.#tell([], null);
  }

  /** @type {Listener} */
  #tell(events, arrived) {
    for (const listener of this.#listeners) listener(events, arrived);
  }
}
