/** Keeps one call for each peer that the server's roster calls for, and lets through only those it names. */
/** @import { Peer, Roster, Signal } from "../protocol.js" */
import { Call } from "./call.js";

/** @typedef {{play(track: MediaStreamTrack | null): void}} Output */

/** @template {Output} O */
export class Calls {
  /** @type {Map<string, {peer: Peer, call: Call, output: O, parting?: ReturnType<typeof setTimeout>}>} */
  byPeer = new Map();
  /** @type {Map<string, Signal>} Offers that came before the roster that explains them. */
  #early = new Map();
  /** @type {Roster | null} */
  #roster = null;
  #send;
  #newOutput;

  /**
   * @param {(signal: Signal) => void} send
   * @param {() => O} newOutput
   */
  constructor(send, newOutput) {
    this.#send = send;
    this.#newOutput = newOutput;
  }

  /**
   * @param {Roster | null} roster null ends every call
   * @param {MediaStreamTrack | null} microphone
   * @param {number} [partingMs] how long a call that is no longer wanted stays up, silent both ways
   */
  follow(roster, microphone, partingMs = 0) {
    const isSameSelf = roster?.you.peer === this.#roster?.you.peer;
    this.#roster = roster;
    const wanted = roster?.peers.filter((peer) => peer.speaks || roster.you.speaks) ?? [];
    for (const [id, entry] of this.byPeer) {
      if (isSameSelf && wanted.some(({ peer }) => peer === id)) {
        clearTimeout(entry.parting);
        entry.parting = undefined;
      } else if (isSameSelf && partingMs) {
        entry.call.hear(false);
        entry.call.speak(null);
        entry.parting ??= setTimeout(() => this.#hangUp(id), partingMs);
      } else this.#hangUp(id);
    }
    if (!roster) return this.#early.clear();
    for (const peer of wanted) {
      const entry = this.byPeer.get(peer.peer) ?? this.#open(roster, peer);
      entry.peer = peer;
      entry.call.hear(peer.speaks && !peer.muted);
      entry.call.speak(roster.you.speaks ? microphone : null);
    }
  }

  /** @param {Signal} signal */
  receive(signal) {
    const entry = this.byPeer.get(signal.peer);
    if (entry) entry.call.receive(signal);
    else this.#early.set(signal.peer, signal);
  }

  /** @param {string} id */
  #hangUp(id) {
    const entry = this.byPeer.get(id);
    clearTimeout(entry?.parting);
    entry?.call.hangUp();
    this.byPeer.delete(id);
  }

  /**
   * @param {Roster} roster
   * @param {Peer} peer
   */
  #open(roster, peer) {
    const output = this.#newOutput();
    const call = new Call(roster.you.peer, peer.peer, {
      ice: () => (this.#roster ?? roster).ice,
      send: this.#send,
      play: (track) => output.play(track),
    });
    const entry = { peer, call, output };
    this.byPeer.set(peer.peer, entry);
    const early = this.#early.get(peer.peer);
    this.#early.delete(peer.peer);
    if (early) call.receive(early);
    return entry;
  }
}
