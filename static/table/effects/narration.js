/** Events in words: all of them for a screen reader, and the notable ones in a bubble by the player. */
/** @import { TableEvent, View } from "../../js/protocol.js" */
/** @import { Store } from "../store.js" */

import { make } from "../../js/dom.js";
import { fill, formatChange, gettext } from "../../js/i18n.js";
import { tileName } from "../../js/tile.js";
import { announce } from "../views/live-region.js";
import { placed } from "../views/places.js";
import { endingText, scoreLabel } from "../views/scoring.js";
import { openingOf } from "../views/seats.js";
import { winnersText } from "../views/standings.js";

const BUBBLE_MS = 2600;

/** @type {Record<string, string | undefined>} */
const SENTENCES = {
  draw: gettext("%(name)s drew a tile."),
  take: gettext("%(name)s took %(tiles)s."),
  put_back: gettext("%(name)s put %(tiles)s back."),
  discard: gettext("%(name)s discarded %(tiles)s."),
  show: gettext("%(name)s showed %(tiles)s."),
  lay: gettext("%(name)s laid %(tiles)s."),
  add: gettext("%(name)s added %(tiles)s to a meld."),
  swap: gettext("%(name)s swapped %(tiles)s for an okey."),
};

/**
 * @param {TableEvent} event
 * @param {View} game
 * @param {Store} store
 */
export function narrate(event, game, store) {
  const remark = remarkOn(event, game);
  const sentence = sentenceFor(event, game, store);
  if (sentence) announce(sentence);
  if (!remark || !("seat" in event)) return;
  if (!sentence || event.event === "lay") announce(`${store.nameOf(event.seat)}: ${remark}`);
  const seat = placed("seat", event.seat, store.seat);
  const bubble = make(
    event.event === "penalty" ? "span.bubble.bad" : "span.bubble",
    { "aria-hidden": "true" },
    remark,
  );
  seat.querySelector(".bubble")?.remove();
  seat.append(bubble);
  setTimeout(() => bubble.remove(), BUBBLE_MS);
}

/**
 * @param {TableEvent} event
 * @param {View} game
 * @param {Store} store
 */
export function sentenceFor(event, game, store) {
  /** @param {string[]} tiles */
  const names = (tiles) => tiles.map((tile) => tileName(tile, game.okey)).join(", ");
  if (event.event === "deal" && !store.isWatching) {
    const values = { hand: store.handNumber, okey: tileName(game.okey), tiles: names(event.rack) };
    return fill(gettext("Hand %(hand)s. The okey is %(okey)s. You hold %(tiles)s."), values);
  }
  if (event.event === "hand_over") return game.result && endingText(game.result, store);
  if (event.event === "match_over") return game.winners && winnersText(game.winners, store);
  if (event.event === "draw" && event.tile) {
    const text = store.isMe(event.seat)
      ? gettext("You drew %(tiles)s.")
      : gettext("%(name)s drew %(tiles)s.");
    return fill(text, { name: store.nameOf(event.seat), tiles: names([event.tile]) });
  }
  const text = SENTENCES[event.event];
  if (!text || !("seat" in event)) return null;
  let tiles = "tile" in event && event.tile ? [event.tile] : [];
  if (event.event === "swap") tiles = event.tiles;
  if (event.event === "lay") tiles = event.melds.flatMap((meld) => game.melds[meld]?.tiles ?? []);
  return fill(text, { name: store.nameOf(event.seat), tiles: names(tiles) });
}

/**
 * @param {TableEvent} event
 * @param {View} game
 */
export function remarkOn(event, game) {
  switch (event.event) {
    case "show":
      return gettext("Showed the indicator");
    case "lay":
      return event.opening ? openingOf(game, event.seat) : null;
    case "swap":
      return gettext("Took the okey");
    case "penalty":
    case "bonus":
      return `${formatChange(event.points)} · ${scoreLabel(event.reason)}`;
    case "timeout":
      return gettext("Out of time");
    case "extension":
      return gettext("Extra time");
    case "take_back":
      return gettext("Move taken back");
    default:
      return null;
  }
}
