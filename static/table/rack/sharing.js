/** Telling the server about the rack's arrangement, about once a second while the player is at it. */
/** @import { Client } from "../net/client.js" */

const EVERY_MS = 1000;

export class Sharing {
  #client;
  #text;
  #isResting = false;
  #isOwed = false;

  /**
   * @param {Pick<Client, "tell">} client
   * @param {() => string} text
   */
  constructor(client, text) {
    this.#client = client;
    this.#text = text;
  }

  /** The player is arranging. */
  note() {
    this.#isOwed = true;
    this.flush();
  }

  /** Send what is owed, as after a reconnect. */
  flush() {
    if (this.#isResting || !this.#isOwed) return;
    if (!this.#client.tell({ type: "arrange", layout: this.#text() })) return;
    this.#isOwed = false;
    this.#isResting = true;
    setTimeout(() => {
      this.#isResting = false;
      this.flush();
    }, EVERY_MS);
  }
}
