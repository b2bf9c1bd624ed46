/** The table's transport when there is no server: frames go to the engine in a Web Worker. */
/** @import { ClientFrame, Transport, TransportListener } from "../js/protocol.js" */
/** @import { OfflineConfig, Order, Reply, Saved } from "./offline.js" */
import { giveOrder } from "./orders.js";
import { save, savedGame, saveNewGame } from "./saved.js";

/** @typedef {"load" | "open" | "play" | "save"} Fault the step that failed */

/** @implements {Transport} */
export class WorkerTransport {
  #config;
  #game;
  #onFault;
  #worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  /** One tab plays the saved game: the last to open it. */
  #tabs = new BroadcastChannel("istaka.offline-game");
  /** @type {TransportListener | null} */
  #listener = null;
  #isOpen = false;
  #botTimer = 0;

  /**
   * @param {OfflineConfig} config
   * @param {Saved} game
   * @param {(fault: Fault) => void} onFault
   */
  constructor(config, game, onFault) {
    this.#config = config;
    this.#game = game;
    this.#onFault = onFault;
  }

  /** @param {TransportListener} listener */
  async open(listener) {
    this.#listener = listener;
    this.#worker.onerror = () => this.#onFault("load");
    this.#tabs.onmessage = () => this.#giveWay();
    this.#tabs.postMessage("open");
    const { pyodide, engine, names, words } = this.#config;
    if (!(await this.#order({ type: "load", pyodide, engine }, "load"))) return;
    // Another tab may have played on, or begun anew, before it gave way.
    const saved = savedGame.read();
    if (saved?.id !== this.#game.id) return location.reload();
    if (!(await this.#order({ type: "open", saved, names, words }, "open"))) return;
    this.#isOpen = true;
    await this.#play({ type: "sync" });
    if (this.#isOpen) listener.link("online");
  }

  /** @param {ClientFrame} frame */
  send(frame) {
    if (!this.#isOpen) return false;
    const id = frame.id ?? "";
    if (frame.type === "leave") {
      this.#close();
      savedGame.write(null);
      queueMicrotask(() => this.#listener?.frame({ type: "ack", id, version: 0, repeat: false }));
    } else if (frame.type === "again") {
      if (saveNewGame(this.#game)) location.reload();
      else this.#onFault("save");
    } else if (frame.type !== "arrange") this.#play(frame);
    return true;
  }

  reconnect() {
    location.reload();
  }

  /** The record of the hands that have ended. */
  async record() {
    return this.#isOpen ? (await this.#order({ type: "record" }, "play"))?.record : undefined;
  }

  /** @param {Order} order */
  async #play(order) {
    const reply = await this.#order(order, "play");
    if (!reply || !this.#isOpen) return;
    if (savedGame.read()?.id !== this.#game.id) return this.#giveWay();
    // A move is stored before it is shown.
    if (reply.saved && !save(reply.saved)) this.#onFault("save");
    for (const frame of reply.frames ?? [])
      this.#listener?.frame(frame.type === "state" ? { ...frame, now: Date.now() } : frame);
    if (!reply.saved) return;
    clearTimeout(this.#botTimer);
    if (!reply.is_bots_turn) return;
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    this.#botTimer = setTimeout(() => this.#play({ type: "bot", seed }), this.#config.pace);
  }

  /**
   * @param {Order} order
   * @param {Fault} step
   * @returns {Promise<Reply | null>}
   */
  async #order(order, step) {
    const reply = await giveOrder(this.#worker, order);
    if (!reply.error) return reply;
    console.error(reply.error);
    this.#onFault(step);
    return null;
  }

  #giveWay() {
    this.#close();
    this.#listener?.link("replaced");
  }

  #close() {
    this.#isOpen = false;
    clearTimeout(this.#botTimer);
    this.#worker.terminate();
  }
}
