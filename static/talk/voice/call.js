/**
 * The audio connection with one other player.
 *
 * Of two peers the one with the lower id offers, so offers never cross. A description goes out whole, with
 * its candidates, and audio is agreed both ways once: who is heard is decided by `hear` alone.
 */
/** @import { Signal } from "../protocol.js" */

/** How long the first candidate waits for others, when a relay's address does not answer. */
const GATHERING_MS = 1500;
const REDIAL_MS = 12_000;

/**
 * @typedef {object} Exchange
 * @property {() => RTCConfiguration} ice
 * @property {(signal: Signal) => void} send
 * @property {(track: MediaStreamTrack | null) => void} play
 */

export class Call {
  #peer;
  #exchange;
  #offers;
  /** @type {RTCPeerConnection | null} */
  #connection = null;
  /** @type {MediaStreamTrack | null} */
  #microphone = null;
  #isHeard = false;
  #attempt = 0;
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #redial;

  /**
   * @param {string} self
   * @param {string} peer
   * @param {Exchange} exchange
   */
  constructor(self, peer, exchange) {
    this.#peer = peer;
    this.#exchange = exchange;
    this.#offers = self < peer;
    if (!this.#offers) return;
    this.#dial();
    this.#redial = setInterval(() => this.isConnected || this.#dial(), REDIAL_MS);
  }

  get isConnected() {
    return this.#connection?.connectionState === "connected";
  }

  /** @param {boolean} isHeard whether the server names the peer as one to be heard */
  hear(isHeard) {
    this.#isHeard = isHeard;
    this.#apply();
  }

  /** @param {MediaStreamTrack | null} microphone */
  speak(microphone) {
    this.#microphone = microphone;
    this.#apply();
  }

  /** @param {Signal} signal */
  async receive({ kind, attempt, sdp }) {
    const isAwaited = this.#offers ? kind === "answer" && attempt === this.#attempt : kind === "offer";
    const connection = isAwaited && (this.#offers ? this.#connection : this.#connect());
    if (!connection) return;
    try {
      await connection.setRemoteDescription({ type: kind, sdp });
      if (this.#offers) return;
      connection.getTransceivers()[0].direction = "sendrecv";
      await this.#describe(connection, "answer", attempt);
    } catch {
      // A description that is bad, or that a newer one has overtaken. The offering side dials again.
    }
  }

  hangUp() {
    clearInterval(this.#redial);
    this.#connection?.close();
    this.#connection = null;
    this.#apply();
  }

  #dial() {
    const connection = this.#connect();
    connection.addTransceiver("audio", { direction: "sendrecv" });
    this.#describe(connection, "offer", ++this.#attempt).catch(() => {});
  }

  #connect() {
    this.#connection?.close();
    this.#connection = new RTCPeerConnection(this.#exchange.ice());
    return this.#connection;
  }

  /**
   * @param {RTCPeerConnection} connection
   * @param {Signal["kind"]} kind
   * @param {number} attempt
   */
  async #describe(connection, kind, attempt) {
    this.#apply();
    const gathered = new Promise((done) => {
      connection.onicecandidate = ({ candidate }) => setTimeout(done, candidate ? GATHERING_MS : 0);
    });
    await connection.setLocalDescription();
    await gathered;
    const sdp = connection.localDescription?.sdp;
    if (sdp && connection === this.#connection)
      this.#exchange.send({ type: "signal", peer: this.#peer, kind, attempt, sdp });
  }

  #apply() {
    const audio = this.#connection?.getTransceivers()[0];
    // It fails only on a connection that has closed in the meantime.
    audio?.sender.replaceTrack(this.#microphone).catch(() => {});
    this.#exchange.play(audio && this.#isHeard ? audio.receiver.track : null);
  }
}
