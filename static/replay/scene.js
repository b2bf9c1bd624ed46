/** A position of the replay, drawn by the table's own views. The reader is a spectator who may sit anywhere. */
/** @import { Seat, State } from "../js/protocol.js" */
/** @import { Scene } from "../table/screen.js" */
/** @import { Hand } from "./replay.js" */

import { find, setClasses } from "../js/dom.js";
import { gettext } from "../js/i18n.js";
import { prefers } from "../js/preferences.js";
import { animate } from "../table/effects/motion.js";
import { Arrangement } from "../table/rack/arrangement.js";
import { Store } from "../table/store.js";
import { renderBoard } from "../table/views/board.js";
import { renderCentre } from "../table/views/centre.js";
import { renderPiles } from "../table/views/piles.js";
import { renderRack } from "../table/views/rack.js";
import { renderSeats } from "../table/views/seats.js";
import { renderOpenRacks } from "./racks.js";

class ReplayStore extends Store {
  viewpoint = 0;

  /** @override */
  get seat() {
    return this.viewpoint;
  }
}

/** @implements {Scene} */
export class ReplayScene {
  store = new ReplayStore();
  rack = new Arrangement({
    memory: { read: () => null, write: () => {} },
    now: () => 0,
    onChange: () => {},
    onEdit: () => {},
  });
  held = null;
  #players;

  /** @param {Seat[]} players */
  constructor(players) {
    this.#players = players;
  }

  /**
   * @param {Hand} hand
   * @param {number} move
   * @param {boolean} isStep whether to show the last move being played
   */
  show(hand, move, isStep) {
    const { store, rack } = this;
    const position = hand.positions[move];
    const mine = position.racks[store.seat];
    const game = { ...position.game, rack: mine.tiles };
    // A replay has no table, clock or version, and the views drawn here read none.
    const state = /** @type {State} */ (
      /** @type {unknown} */ ({ you: { seat: null }, seats: this.#players, game, events: [] })
    );
    store.state = state;
    store.sheet = game.result ? [...hand.sheet, game.result] : hand.sheet;
    rack.turnScreen(matchMedia("(orientation: portrait)").matches, prefers("large-tiles"));
    rack.follow(state);
    rack.sortBest("runs", mine);

    find("#waiting").hidden = true;
    setClasses(document.body, { dealt: true, "open-game": game.rules.open });
    for (const render of [renderRack, renderSeats, renderPiles, renderCentre]) render(this);
    renderOpenRacks(position, store);
    renderBoard(this);
    find("#stock").ariaLabel = [gettext("Stock"), game.stock].join(": ");
    if (isStep) for (const event of position.events) animate(event, this);
  }
}
