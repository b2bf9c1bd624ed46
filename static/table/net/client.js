/** The protocol's bookkeeping over any transport: versions, answers, and a move that is played exactly once. */
/** @import { Answer, Link, Move, MoveFrame, Request, ServerFrame, State, Transport } from "../../js/protocol.js" */
/** @import { Memory } from "../../js/memory.js" */
/** @import { Store } from "../store.js" */
import { randomHex } from "../../js/hex.js";

const RESEND_MS = 1000;
const PASSING_REFUSALS = ["unavailable", "too_frequent"];

/**
 * @typedef {object} Flight
 * @property {MoveFrame} frame
 * @property {number} landsAt the version that holds the move, once an `ack` has named it
 * @property {(played: boolean) => void} settle
 */

export class Client {
  #transport;
  #store;
  #memory;
  #onRefusal;
  /** @type {Flight | null} */
  #flight = null;
  /** @type {Map<string, (answer: Answer | null) => void>} */
  #requests = new Map();
  /** @type {((frame: { type: string }) => void)[]} */
  #listeners = [];

  /**
   * @param {Transport} transport
   * @param {Store} store
   * @param {Pick<Memory<MoveFrame>, "read" | "write">} memory keeps an unanswered move across a reload
   * @param {(message: string) => void} onRefusal
   */
  constructor(transport, store, memory, onRefusal) {
    this.#transport = transport;
    this.#store = store;
    this.#memory = memory;
    this.#onRefusal = onRefusal;
  }

  open() {
    const unanswered = this.#memory.read();
    if (unanswered) this.#launch(unanswered, () => {});
    this.#transport.open({ frame: (frame) => this.#receive(frame), link: (link) => this.#linkChanged(link) });
  }

  reconnect() {
    this.#transport.reconnect();
  }

  /** The transport is about to bring another table's frames, so nothing that was asked will be answered. */
  moveOn() {
    this.#linkChanged("connecting");
    if (this.#flight) this.#land(false);
  }

  /**
   * Hear every frame, including the types that the table itself has no use for.
   * @param {(frame: { type: string }) => void} listener
   */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /**
   * Play a move, one at a time. Offline, it waits for the connection.
   * @param {Move} move
   * @returns {Promise<boolean>} whether the table has moved on, by the time the store shows it
   */
  move(move) {
    const version = this.#store.state?.version;
    if (this.#flight || version === undefined) return Promise.resolve(false);
    return new Promise((settle) => {
      this.#launch({ type: "move", id: randomHex(8), version, move }, settle);
      this.#sendMove();
    });
  }

  /**
   * Send a frame that needs no answer.
   * @param {Request} request
   */
  tell(request) {
    return this.#transport.send(request);
  }

  /**
   * @param {Request} request
   * @returns {Promise<Answer | null>} null if it was refused, or the connection was lost
   */
  ask(request) {
    const id = randomHex(8);
    if (!this.#transport.send({ ...request, id })) return Promise.resolve(null);
    return new Promise((settle) => this.#requests.set(id, settle));
  }

  /**
   * @param {MoveFrame} frame
   * @param {Flight["settle"]} settle
   */
  #launch(frame, settle) {
    this.#flight = { frame, landsAt: Infinity, settle };
    this.#memory.write(frame);
    this.#store.update({ pending: frame.move });
  }

  #sendMove() {
    if (this.#flight) this.#transport.send(this.#flight.frame);
  }

  /** @param {boolean} played */
  #land(played) {
    const flight = this.#flight;
    this.#flight = null;
    this.#memory.write(null);
    this.#store.update({ pending: null });
    flight?.settle(played);
  }

  /** @param {Link} link */
  #linkChanged(link) {
    for (const settle of this.#requests.values()) settle(null);
    this.#requests.clear();
    this.#store.update({ link });
    if (link === "online") this.#sendMove();
  }

  /** @param {ServerFrame} frame */
  #receive(frame) {
    if (frame.type === "state") this.#receiveState(frame);
    else if (frame.type === "heartbeat") {
      if (frame.version > (this.#store.state?.version ?? -1)) this.tell({ type: "sync" });
    } else if (this.#flight && frame.id === this.#flight.frame.id) this.#answerMove(this.#flight, frame);
    else this.#answerRequest(frame);
    for (const listener of this.#listeners) listener(frame);
  }

  /** @param {State} state */
  #receiveState(state) {
    const held = this.#store.state?.version ?? -1;
    const isWhole = state.sheet !== undefined;
    // A whole state that was overtaken is dropped, and the score sheet in it must be asked for again.
    if (isWhole ? state.version < held : state.version > held + 1) this.tell({ type: "sync" });
    this.#store.accept(state);
    if (!this.#flight || state.version <= this.#flight.frame.version) return;
    // Once our seat has moved, the move in flight is played or stale: the player need not wait to hear which.
    const hasMoved = state.events.some(
      (event) => "seat" in event && event.seat === state.you.seat && event.event !== "extension",
    );
    if (hasMoved || state.version >= this.#flight.landsAt) this.#land(true);
  }

  /**
   * @param {Flight} flight
   * @param {Answer} answer
   */
  #answerMove(flight, answer) {
    if (answer.type === "ack") {
      flight.landsAt = answer.version;
      if ((this.#store.state?.version ?? -1) >= answer.version) this.#land(true);
    } else if (answer.type === "refused" && PASSING_REFUSALS.includes(answer.code)) {
      setTimeout(() => this.#sendMove(), RESEND_MS);
    } else if (answer.type === "refused") {
      if (answer.code === "stale") this.tell({ type: "sync" });
      this.#land(false);
      this.#onRefusal(answer.message);
    }
  }

  /** @param {Answer} answer */
  #answerRequest(answer) {
    const id = answer.id ?? "";
    if (answer.type === "refused") this.#onRefusal(answer.message);
    this.#requests.get(id)?.(answer.type === "refused" ? null : answer);
    this.#requests.delete(id);
  }
}
