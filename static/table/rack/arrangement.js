/** The player's own business: where the tiles stand, which one is lifted, and the way back. It is no move. */
/** @import { SortOrder, State, Tile } from "../../js/protocol.js" */
/** @import { Memory } from "../../js/memory.js" */
/** @import { Departure } from "./departures.js" */
/** @import { Layout, Piece, Spot } from "./layout.js" */
import { bringBack, departure } from "./departures.js";
import { emptyLayout, lacking, newPiece, piecesOf, place, reconcile, slotOf } from "./layout.js";
import { flow, pack, plainGroups, reshape, shapeFor, spread } from "./packing.js";
import { readDepartures, readLayout, writeDeparture, writeLayout } from "./saved.js";

const UNDO_STEPS = 100;
const DEPARTURES_KEPT = 40;

/**
 * @typedef {object} Outlets
 * @property {Pick<Memory<string>, "read" | "write">} memory
 * @property {() => number} now the server's time, which a player's devices share
 * @property {() => void} onChange
 * @property {() => void} onEdit the player moved something
 */

export class Arrangement {
  /** @type {number | null} The id of the piece that is picked up. */
  liftedId = null;
  /** @type {{ leaving?: number[], landing?: Spot }} What the move in flight will do to the rack. */
  expected = {};
  /** @type {SortOrder | null} The best sort, if it is the last thing that happened to the rack. */
  sortedBy = null;
  /** @type {Tile | null} The tile that came last, until it is played. */
  newest = null;
  #outlets;
  #isUpright = false;
  #isLarge = false;
  #hand = -1;
  #editedAt = 0;
  #size = 0;
  /** Kept in the shape in which it was last changed, so that turning the phone and back moves nothing. */
  #kept = emptyLayout(this.shape);
  /** @type {Layout[]} */
  #earlier = [];
  /** @type {Departure[]} */
  #departures = [];

  /** @param {Outlets} outlets */
  constructor(outlets) {
    this.#outlets = outlets;
  }

  get shape() {
    return shapeFor(this.#size, this.#isUpright, this.#isLarge);
  }

  get layout() {
    return reshape(this.#kept, this.shape);
  }

  get pieces() {
    return piecesOf(this.#kept);
  }

  get lifted() {
    return this.piece(this.liftedId);
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  get text() {
    return writeLayout({ hand: this.#hand, at: this.#editedAt, layout: this.#kept });
  }

  /** @param {number | null} id */
  piece(id) {
    return this.#kept.slots[slotOf(this.#kept, id)] ?? null;
  }

  /**
   * @param {boolean} isUpright
   * @param {boolean} [isLarge] whether the player wants large tiles
   */
  turnScreen(isUpright, isLarge = false) {
    this.#isLarge = isLarge;
    this.#isUpright = isUpright;
    this.#outlets.onChange();
  }

  /**
   * Keep up with the table: a new hand, tiles that came and went, or an arrangement made on another device.
   * @param {State} state
   */
  follow({ game, events, layout: shared }) {
    if (!game) return;
    const isNewHand = game.hand !== this.#hand;
    if (isNewHand) this.#begin(game.hand, game.rack, game.rules.rack_size);
    if (isNewHand || shared !== undefined) {
      const [remembered, ...lines] = String(this.#outlets.memory.read()).split("\n");
      this.#adopt([remembered, shared], isNewHand);
      if (isNewHand) this.#departures = readDepartures(game.hand, lines);
    }
    const arrivals = lacking(this.#kept, game.rack);
    if (arrivals.length || this.pieces.length !== game.rack.length) {
      const isUndone = events.some(({ event }) => event === "put_back" || event === "take_back");
      this.#exchange(game.rack, arrivals, isUndone);
    }
    const last = game.rack.at(-1) ?? null;
    this.newest = isNewHand || arrivals.length || last === this.newest ? last : null;
    if (!this.lifted) this.liftedId = null;
    this.#remember();
  }

  /** The next state is of another table, whose hands are numbered afresh. */
  moveOn() {
    this.#hand = -1;
    this.liftedId = null;
  }

  /** @param {Arrangement["expected"]} expected */
  expect(expected) {
    this.expected = expected;
    if (expected.leaving?.includes(this.liftedId ?? 0)) this.liftedId = null;
    this.#outlets.onChange();
  }

  /** @param {number | null} id */
  lift(id) {
    this.liftedId = id;
    this.#outlets.onChange();
  }

  /**
   * @param {Piece} piece
   * @param {Spot} spot
   */
  move(piece, spot) {
    if (slotOf(this.layout, piece.id) !== spot.slot) this.#edit(place(this.layout, piece, spot));
  }

  /**
   * Turn pieces over together.
   * @param {Piece[]} pieces
   */
  flip(pieces) {
    const down = !pieces.every((piece) => piece.down);
    const slots = this.#kept.slots.map((piece) =>
      piece && pieces.includes(piece) ? { ...piece, down } : piece,
    );
    this.liftedId = null;
    this.#edit({ ...this.#kept, slots });
  }

  /**
   * Set out the groups that the server found. Tiles that came or went meanwhile are allowed for.
   * @param {SortOrder} order
   * @param {{ groups: Tile[][], rest: Tile[] }} sorted
   */
  sortBest(order, { groups, rest }) {
    const unplaced = this.pieces;
    /** @param {Tile} tile */
    const pick = (tile) => {
      const index = unplaced.findIndex((piece) => piece.tile === tile);
      return index < 0 ? [] : unplaced.splice(index, 1);
    };
    const melds = groups.map((group) => group.flatMap(pick)).filter((meld) => meld.length);
    const loose = rest.flatMap(pick);
    this.#edit(pack(melds, [...loose, ...unplaced], this.shape), order);
  }

  /**
   * @param {SortOrder} order
   * @param {Tile} okey
   */
  sortPlainly(order, okey) {
    const groups = plainGroups(this.pieces, order, okey);
    this.#edit(flow(order === "runs" ? groups : [groups.flat()], this.shape));
  }

  undo() {
    const earlier = this.#earlier.pop();
    const tiles = this.pieces.map((piece) => piece.tile);
    if (earlier) this.#keep(reconcile(reshape(earlier, this.shape), tiles), null);
  }

  /**
   * @param {number} hand
   * @param {Tile[]} tiles
   * @param {number} size
   */
  #begin(hand, tiles, size) {
    this.#hand = hand;
    this.#size = size;
    this.#kept = spread(
      tiles.map((tile) => newPiece(tile)),
      this.shape,
    );
    this.#editedAt = 0;
    this.#earlier = [];
    this.expected = {};
    this.sortedBy = null;
  }

  /**
   * Let go of the tiles that have left the rack, and place those that have come.
   * @param {Tile[]} tiles
   * @param {Tile[]} arrivals
   * @param {boolean} isUndone whether moves were put back or taken back
   */
  #exchange(tiles, arrivals, isUndone) {
    const before = this.layout;
    const staying = [...tiles];
    for (const tile of arrivals) staying.splice(staying.indexOf(tile), 1);
    let after = reconcile(before, staying, this.expected);
    const left = departure(before, after);
    // A turn that was put back while the page was away comes with no event.
    if (isUndone || arrivals.length > 1) after = bringBack(after, arrivals, this.#departures);
    // A draw that is taken back would hide the place of its twin.
    if (left.gone.length && (arrivals.length || !isUndone))
      this.#departures = [...this.#departures.slice(1 - DEPARTURES_KEPT), left];
    this.#kept = reconcile(after, tiles, this.expected);
    this.expected = {};
    this.sortedBy = null;
  }

  #remember() {
    const lines = this.#departures.map((each) => writeDeparture(this.#hand, each));
    this.#outlets.memory.write([this.text, ...lines].join("\n"));
  }

  /**
   * Take the newest saved layout of this hand, if it is newer than the one held.
   * @param {unknown[]} texts
   * @param {boolean} isNewHand
   */
  #adopt(texts, isNewHand) {
    let newest = isNewHand ? -1 : this.#editedAt;
    for (const saved of texts.map(readLayout)) {
      if (saved?.hand !== this.#hand || saved.at <= newest) continue;
      newest = this.#editedAt = saved.at;
      this.#kept = saved.layout;
    }
  }

  /**
   * @param {Layout} layout
   * @param {SortOrder | null} sortedBy
   */
  #edit(layout, sortedBy = null) {
    this.#earlier = [...this.#earlier.slice(1 - UNDO_STEPS), this.#kept];
    this.#keep(layout, sortedBy);
  }

  /**
   * @param {Layout} layout
   * @param {SortOrder | null} sortedBy
   */
  #keep(layout, sortedBy) {
    this.#kept = layout;
    this.sortedBy = sortedBy;
    this.#editedAt = Math.max(Math.round(this.#outlets.now()), this.#editedAt + 1);
    this.#remember();
    this.#outlets.onEdit();
    this.#outlets.onChange();
  }
}
