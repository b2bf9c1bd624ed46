/** Plays one peer. Nothing else in the page turns a received track into sound. */
import { Meter } from "./meter.js";

export class Loudspeaker {
  #element = new Audio();
  /** @type {MediaStreamTrack | null} */
  #track = null;

  /** @param {AudioContext} context */
  constructor(context) {
    this.meter = new Meter(context);
  }

  /** @param {MediaStreamTrack | null} track */
  play(track) {
    if (track === this.#track) return;
    this.#track = track;
    const stream = track && new MediaStream([track]);
    this.#element.srcObject = stream;
    this.meter.follow(stream);
    if (track) document.body.append(this.#element);
    else this.#element.remove();
    this.wake();
  }

  /** A browser may refuse to start sound until the next tap, when this is called again. */
  wake() {
    if (this.#track) this.#element.play().catch(() => {});
  }
}
