/** Where in the match the replay stands, and the ways to move. A position is counted by the moves before it. */
/** @import { Hand } from "./replay.js" */

export class Cursor {
  /** @type {Hand | null} */
  hand = null;
  move = 0;
  #count;
  #load;
  #onMove;
  /** @type {Map<number, Promise<Hand>>} */
  #hands = new Map();
  #journeys = 0;

  /**
   * @param {number} count how many hands the match has
   * @param {(hand: number) => Promise<Hand>} load
   * @param {(isStep: boolean) => void} onMove told whether exactly one move was played forward
   */
  constructor(count, load, onMove) {
    this.#count = count;
    this.#load = load;
    this.#onMove = onMove;
  }

  get last() {
    return (this.hand?.positions.length ?? 1) - 1;
  }

  get isAtStart() {
    return !this.hand?.hand && !this.move;
  }

  get isAtEnd() {
    return this.hand?.hand === this.#count - 1 && this.move === this.last;
  }

  /**
   * Go to a position, or the nearest that there is. Of two journeys at once, the later wins.
   * @param {number} number
   * @param {number} move
   */
  async go(number, move) {
    const journey = ++this.#journeys;
    const wanted = within(number, this.#count - 1);
    const hand = this.hand?.hand === wanted ? this.hand : await this.#fetch(wanted);
    if (journey !== this.#journeys) return;
    const to = within(move, hand.positions.length - 1);
    const isStep = hand === this.hand && to === this.move + 1;
    this.hand = hand;
    this.move = to;
    this.#onMove(isStep);
  }

  /** @param {number} move in the hand on show */
  seek(move) {
    return this.go(this.hand?.hand ?? 0, move);
  }

  /** @param {1 | -1} way */
  async byMove(way) {
    if (!this.hand || (way > 0 ? this.isAtEnd : this.isAtStart)) return;
    const to = this.move + way;
    if (to >= 0 && to <= this.last) await this.seek(to);
    else await this.go(this.hand.hand + way, way > 0 ? 0 : Infinity);
  }

  /** @param {1 | -1} way */
  async byTurn(way) {
    const turns = this.hand?.positions.map(({ game }) => game.turn) ?? [];
    const starts = [...turns.keys()].filter((move) => move === 0 || turns[move] !== turns[move - 1]);
    starts.push(this.last);
    const to =
      way > 0 ? starts.find((move) => move > this.move) : starts.findLast((move) => move < this.move);
    await (to === undefined ? this.byMove(way) : this.seek(to));
  }

  /** @param {number} number */
  #fetch(number) {
    const hand = this.#hands.get(number) ?? this.#load(number);
    this.#hands.set(number, hand);
    hand.catch(() => this.#hands.delete(number));
    return hand;
  }
}

/**
 * @param {number} value
 * @param {number} most
 */
const within = (value, most) => Math.min(Math.max(Math.trunc(value) || 0, 0), most);
