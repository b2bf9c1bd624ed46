/** Which sight, sound and words go with each thing that happens. */
/** @import { TableEvent } from "../../js/protocol.js" */
/** @import { Screen } from "../screen.js" */
/** @import { Sound } from "./sound.js" */
import { gettext } from "../../js/i18n.js";
import { URGENT_SECONDS } from "../views/clock.js";
import { announce } from "../views/live-region.js";
import { buzz } from "./device.js";
import { animate, animateOwnDiscard } from "./motion.js";
import { narrate } from "./narration.js";
import { sound } from "./sound.js";

/** Bots that play a table out send a whole hand at once, and only its end is worth showing. */
const EVENTS_SHOWN = 8;

/** @type {Record<string, Sound | undefined>} */
const SOUNDS = {
  deal: "deal",
  draw: "draw",
  take: "draw",
  put_back: "discard",
  discard: "discard",
  finish: "discard",
  show: "lay",
  lay: "lay",
  add: "discard",
  swap: "lay",
  penalty: "penalty",
  bonus: "lay",
};

export class Feedback {
  #screen;
  #turn = "";
  #isDiscarding = false;
  /** @type {number | null} */
  #seconds = null;

  /** @param {Screen} screen */
  constructor(screen) {
    this.#screen = screen;
  }

  /**
   * Call this once the screen shows the events' outcome.
   * @param {TableEvent[]} events
   */
  show(events) {
    const { store } = this.#screen;
    const { game } = store;
    if (!game) return;
    for (const event of events.slice(-EVENTS_SHOWN)) {
      animate(event, this.#screen);
      narrate(event, game, store);
      const name = SOUNDS[event.event];
      if (name) sound(name);
      if (event.event !== "hand_over") continue;
      // Four who tie have no winner.
      const winners = game.winners?.length === 4 ? [] : (game.winners ?? [game.result?.finisher]);
      sound(winners.some((seat) => store.isMe(seat)) ? "win" : "ending");
    }
    // The discards tell one turn from the next, even if the states in between never came.
    const thrown = game.piles[store.seat].length + game.taken[(store.seat + 1) % 4].length;
    const turn = `${game.hand} ${game.turn} ${thrown}`;
    if (store.isMyTurn && turn !== this.#turn) {
      announce(gettext("Your turn"));
      sound("turn");
      buzz();
    }
    this.#turn = turn;
  }

  /** Call this after the rack changes, to send a discard on its way. */
  showDiscard() {
    const { store, rack } = this.#screen;
    const isDiscarding = store.pending?.move === "discard" && rack.expected.leaving !== undefined;
    if (isDiscarding && !this.#isDiscarding) animateOwnDiscard(this.#screen);
    this.#isDiscarding = isDiscarding;
  }

  /** @param {number | null} seconds left on the player's own clock */
  countDown(seconds) {
    if (seconds && seconds <= URGENT_SECONDS && seconds !== this.#seconds) sound("tick");
    this.#seconds = seconds;
  }
}
