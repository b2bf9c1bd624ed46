/** Voice at the table: joining, leaving and showing who speaks. Loaded only when the player first joins. */
/** @import { Roster, Talk } from "../protocol.js" */

import { find, setText } from "../../js/dom.js";
import { randomHex } from "../../js/hex.js";
import { fill, gettext } from "../../js/i18n.js";
import { findDialog } from "../../table/views/dialog.js";
import { toast } from "../../table/views/toast.js";
import { Calls } from "./calls.js";
import { Loudspeaker } from "./loudspeaker.js";
import { Microphone } from "./microphone.js";

const TICK_MS = 120;
const PATIENCE_MS = 10_000;
/** At a running table, a peer who drops off the list may only be on the way to the next hand. */
const PARTING_MS = 5_000;

export class Voice {
  #talk;
  #context = new AudioContext();
  #microphone = new Microphone(this.#context, () => this.#connect());
  #calls;
  /** @type {Roster | null} */
  #roster = null;
  #isOn = false;
  #hasAsked = false;
  #warning = findDialog("#direct-voice");
  #agreesToDirect = false;
  /** What the player was last told of their right to speak. */
  #standing = "";
  /** Joining with the same token again keeps one's id among the peers, and with it the calls. */
  #token = "";
  #ticker = 0;
  /** @type {WeakMap<object, number>} When each call was last well: new, or connected. */
  #wellAt = new WeakMap();

  /** @param {Talk} talk */
  constructor(talk) {
    this.#talk = talk;
    this.#calls = new Calls(
      (signal) => talk.line.tell(signal),
      () => new Loudspeaker(this.#context),
    );
    talk.line.listen((frame) => {
      if (!this.#isOn) return;
      if (frame.type === "voice") this.#follow(frame);
      if (frame.type === "signal") this.#calls.receive(frame);
    });
    talk.store.subscribe((_events, arrived) => {
      this.#followLink(arrived !== null);
      this.#placeButton();
    });
    this.#placeButton();
    find("#agree-to-direct").addEventListener("click", () => {
      this.#agreesToDirect = true;
      this.#join();
    });
    addEventListener("click", () => this.#isOn && this.#wake());
  }

  toggle() {
    if (!globalThis.RTCPeerConnection) return toast(gettext("This browser cannot do voice."));
    if (!this.#isOn)
      return this.#talk.overview?.direct && !this.#agreesToDirect ? this.#warning.showModal() : this.#join();
    this.#talk.line.tell({ type: "leave_voice" });
    this.#switch(false);
    toast(gettext("You have left voice."));
  }

  async #join() {
    const { line, store } = this.#talk;
    this.#switch(true);
    this.#hasAsked = store.link === "online";
    if (!this.#hasAsked) return;
    if (!this.#roster) this.#token = randomHex(16);
    const answer = await line.ask({ type: "join_voice", direct: this.#agreesToDirect, call: this.#token });
    // Had the connection been lost instead, the player would join again as it came back.
    if (!answer && store.link === "online") this.#switch(false);
  }

  /** @param {boolean} isOn */
  #switch(isOn) {
    this.#isOn = isOn;
    find("#join-voice").ariaPressed = String(isOn);
    find("#voice").hidden = !isOn;
    clearInterval(this.#ticker);
    if (isOn) {
      this.#ticker = setInterval(() => this.#render(), TICK_MS);
      this.#wake();
      return;
    }
    this.#roster = null;
    this.#standing = "";
    this.#microphone.want(false);
    this.#connect();
    this.#context.suspend();
  }

  /**
   * With no socket the server could not take a speaker's name back, so every call ends with it. Only on the way
   * to the next hand, while the old socket is still open, do they go on.
   * @param {boolean} hasState
   */
  #followLink(hasState) {
    const { link } = this.#talk.store;
    if (!this.#isOn) return;
    if (link === "replaced" || link === "denied") this.#switch(false);
    else if (link === "connecting") this.#hasAsked = false;
    else if (link !== "online") {
      this.#roster = null;
      this.#hasAsked = false;
      this.#connect();
    } else if (hasState && !this.#hasAsked) this.#join();
  }

  /** @param {Roster} roster */
  #follow(roster) {
    this.#roster = roster;
    const standing = roster.you.notice ?? gettext("Hold the microphone button, or K, to talk.");
    if (standing !== this.#standing) toast(standing);
    this.#standing = standing;
    this.#microphone.want(roster.you.speaks);
    this.#connect();
  }

  /** The waiting room covers the player's own seat, so until the deal the button is in the header. */
  #placeButton() {
    this.#microphone.placeAfter(
      find(document.body.matches(".dealt") ? '.seat[data-place="you"]' : "#join-voice"),
    );
  }

  #connect() {
    this.#calls.follow(
      this.#roster,
      this.#microphone.track,
      this.#talk.store.state?.running ? PARTING_MS : 0,
    );
    this.#render();
  }

  #wake() {
    this.#context.resume();
    for (const { output } of this.#calls.byPeer.values()) output.wake();
  }

  #render() {
    const { store, voices } = this.#talk;
    const before = JSON.stringify([...voices]);
    voices.clear();
    if (this.#roster) voices.set(store.seat, this.#microphone.meter.isSpeaking);
    for (const { peer, seat } of this.#roster?.peers ?? [])
      voices.set(seat, this.#calls.byPeer.get(peer)?.output.meter.isSpeaking ?? false);
    if (JSON.stringify([...voices]) !== before) this.#talk.renderSeats();
    const trouble = this.#trouble();
    find("#join-voice").classList.toggle("troubled", trouble !== "");
    setText(find("#voice-status"), trouble || this.#status());
  }

  #trouble() {
    const now = performance.now();
    const names = [];
    for (const { call, peer } of this.#calls.byPeer.values()) {
      if (call.isConnected || !this.#wellAt.has(call)) this.#wellAt.set(call, now);
      if (now - (this.#wellAt.get(call) ?? now) > PATIENCE_MS) names.push(this.#talk.store.nameOf(peer.seat));
    }
    const text = gettext("Voice cannot reach %(names)s. Still trying.");
    return names.length ? fill(text, { names: names.join(", ") }) : this.#microphone.trouble;
  }

  #status() {
    if (!this.#roster) return gettext("Joining voice…");
    return this.#roster.peers.length ? this.#standing : gettext("Nobody else is in voice yet.");
  }
}
