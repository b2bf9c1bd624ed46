/** Whether somebody is speaking on a track. */

const LOUD = 0.02;
/** The mark stays on through the gaps between words. */
const HOLD_MS = 500;

export class Meter {
  #analyser;
  #samples;
  /** @type {MediaStreamAudioSourceNode | null} */
  #source = null;
  #loudAt = -Infinity;

  /** @param {AudioContext} context */
  constructor(context) {
    this.context = context;
    this.#analyser = new AnalyserNode(context, { fftSize: 8192 });
    this.#samples = new Float32Array(this.#analyser.fftSize);
  }

  /** @param {MediaStream | null} stream */
  follow(stream) {
    this.#source?.disconnect();
    this.#source = stream && this.context.createMediaStreamSource(stream);
    this.#source?.connect(this.#analyser);
  }

  get isSpeaking() {
    if (!this.#source) return false;
    this.#analyser.getFloatTimeDomainData(this.#samples);
    if (this.#samples.some((sample) => sample > LOUD)) this.#loudAt = performance.now();
    return performance.now() - this.#loudAt < HOLD_MS;
  }
}
