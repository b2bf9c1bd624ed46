/** The websocket transport: it notices a dead line, and keeps coming back. */
/** @import { ClientFrame, Link, Transport, TransportListener } from "./protocol.js" */

/** In milliseconds. `jitter` is the share of a wait by which it varies. */
const TABLE_PACE = { silence: 12_000, overdue: 6_000, firstRetry: 300, longestRetry: 2_000, jitter: 0.5 };
const PROBE_MS = 2_000;
/** A socket that is left for another table's stays open this long, so that voice has no gap. */
const OVERLAP_MS = 3_000;
const TOO_FREQUENT = 4008;
const TOO_FREQUENT_MS = 5_000;

/** @type {Record<number, Link | undefined>} */
const FINAL_CLOSES = { 4001: "replaced", 4003: "denied", 4004: "denied" };

/** @param {string} path */
export const socketUrl = (path) => new URL(path, location.href).href.replace(/^http/, "ws");

/** @implements {Transport} */
export class SocketTransport {
  #url;
  #pace;
  /** @type {TransportListener | null} */
  #listener = null;
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #heardAt = 0;
  #isFinal = false;
  /** Waits for the silence limit while there is a socket, and for the next try while there is none. */
  #timer = 0;

  /** @param {string} url */
  constructor(url, pace = TABLE_PACE) {
    this.#pace = pace;
    this.#url = url;
  }

  /** @param {TransportListener} listener */
  open(listener) {
    this.#listener = listener;
    this.reconnect();
  }

  /** @param {ClientFrame} frame */
  send(frame) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(frame));
    return true;
  }

  reconnect() {
    this.#release()?.close();
    this.#isFinal = false;
    const socket = new WebSocket(this.#url);
    this.#socket = socket;
    this.#expectWord();
    socket.onmessage = ({ data }) => {
      this.#failures = 0;
      this.#expectWord();
      this.#listener?.frame(JSON.parse(data));
    };
    socket.onopen = () => this.#listener?.link("online");
    socket.onclose = ({ code }) => this.#lost(code);
  }

  /** @param {string} url */
  moveTo(url) {
    const left = this.#release();
    setTimeout(() => left?.close(), OVERLAP_MS);
    this.#url = url;
    this.reconnect();
  }

  close() {
    this.#isFinal = true;
    this.#release()?.close();
  }

  /** Heed what the device says of its network, and of the tab. */
  heedDevice() {
    addEventListener("online", () => this.wake());
    addEventListener("offline", () => this.drop());
    document.addEventListener("visibilitychange", () => document.hidden || this.wake());
  }

  /** The page is back in front, or the network is back: do not sit out a wait on a line that may be dead. */
  wake() {
    if (this.#isFinal) return;
    if (!this.#socket || Date.now() - this.#heardAt > this.#pace.overdue) {
      this.#listener?.link("offline");
      this.reconnect();
    } else if (this.send({ type: "sync" })) {
      // A phone may have cut the line without closing it, even in a short absence.
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#lost(), PROBE_MS);
    }
  }

  /** The device says that its network has gone. */
  drop() {
    if (this.#socket) this.#lost();
  }

  #expectWord() {
    this.#heardAt = Date.now();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lost(), this.#pace.silence);
  }

  #lost(code = 0) {
    this.#release()?.close();
    const final = FINAL_CLOSES[code];
    this.#isFinal = final !== undefined;
    this.#listener?.link(final ?? "offline");
    if (final) return;
    const { firstRetry, longestRetry, jitter } = this.#pace;
    const backoff = Math.min(firstRetry * 2 ** this.#failures++, longestRetry);
    const wait = code === TOO_FREQUENT ? Math.max(longestRetry, TOO_FREQUENT_MS) : backoff;
    // The jitter keeps a restarted server from meeting all its players in one instant.
    this.#timer = setTimeout(() => this.reconnect(), wait * (1 + (Math.random() - 0.5) * jitter));
  }

  /** A socket that we gave up on may still be closed as "replaced" by our next one: stop listening first. */
  #release() {
    clearTimeout(this.#timer);
    const socket = this.#socket;
    this.#socket = null;
    if (socket) socket.onopen = socket.onmessage = socket.onclose = null;
    return socket;
  }
}
