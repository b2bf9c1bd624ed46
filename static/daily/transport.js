/** The table's transport in a try. A move's answer holds the bots' moves too, which are shown at their pace. */
/** @import { ClientFrame, Link, ServerFrame, Transport, TransportListener } from "../js/protocol.js" */
/** @import { TableConfig } from "./daily.js" */

const RETRY_MS = 2000;
const PATIENCE_MS = 25_000;

/** @implements {Transport} */
export class TryTransport {
  #config;
  /** @type {TransportListener | null} */
  #listener = null;
  /** @type {Link} */
  #link = "connecting";
  /** Two queues, so that the player can sort while the bots are seen to play. */
  #asking = Promise.resolve();
  #showing = Promise.resolve();
  #retry = 0;

  /** @param {TableConfig} config */
  constructor(config) {
    this.#config = config;
  }

  /** @param {TransportListener} listener */
  open(listener) {
    this.#listener = listener;
    this.reconnect();
  }

  reconnect() {
    clearTimeout(this.#retry);
    this.#ask({ type: "sync" });
  }

  /** @param {ClientFrame} frame */
  send(frame) {
    if (this.#link === "online") this.#ask(frame);
    return this.#link === "online";
  }

  /** @param {ClientFrame} frame */
  #ask(frame) {
    this.#asking = this.#asking.then(() => this.#exchange(frame));
  }

  /** @param {ClientFrame} frame */
  async #exchange(frame) {
    // Once the link is back, the client sends its move again.
    if (this.#link !== "online" && frame.type !== "sync") return;
    const body = new URLSearchParams({
      csrfmiddlewaretoken: this.#config.csrf,
      frame: JSON.stringify(frame),
    });
    const options = { method: "POST", body, signal: AbortSignal.timeout(PATIENCE_MS) };
    const response = await fetch(this.#config.play, options).catch(() => null);
    if (response?.redirected || response?.status === 403 || response?.status === 404)
      return this.#setLink("denied");
    /** @type {{ frames: ServerFrame[] } | null} */
    const reply = response?.ok ? await response.json().catch(() => null) : null;
    if (!reply) {
      this.#retry = setTimeout(() => this.reconnect(), RETRY_MS);
      return this.#setLink("offline");
    }
    for (const [index, each] of reply.frames.entries()) {
      if (index && each.type === "state") this.#showing = this.#showing.then(() => this.#showLater(each));
      else this.#show(each);
    }
    this.#setLink("online");
  }

  /** @param {ServerFrame} frame */
  async #showLater(frame) {
    await new Promise((resolve) => setTimeout(resolve, this.#config.pace));
    this.#show(frame);
  }

  /** @param {ServerFrame} frame */
  #show(frame) {
    this.#listener?.frame(frame.type === "state" ? { ...frame, now: Date.now() } : frame);
  }

  /** @param {Link} link */
  #setLink(link) {
    if (link === this.#link) return;
    this.#link = link;
    this.#listener?.link(link);
  }
}
