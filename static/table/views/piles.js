/** The four discard piles, one in each corner. */
/** @import { Scene } from "../screen.js" */

import { find, paint, setClasses, setText } from "../../js/dom.js";
import { fill, gettext } from "../../js/i18n.js";
import { tileElement, tileName } from "../../js/tile.js";
import { placed, SEATS, seatBefore } from "./places.js";

/** The tile under the top one shows while the top one is in the air. */
const TILES_DRAWN = 2;

/** @param {Scene} screen */
export function renderPiles({ store, rack, held }) {
  const { game, pending } = store;
  if (!game) return;
  const inHand = held?.source.from === "rack" ? held.source.piece : rack.lifted;
  for (const seat of SEATS) {
    const element = placed("pile", seat, store.seat);
    const isMine = seat === store.seat;
    const isSource = seat === seatBefore(store.seat);
    const tiles = [...game.piles[seat]];
    if (isMine && pending?.move === "discard" && game.legal.discard) tiles.push(pending.tile);
    const top = tiles.at(-1);
    const stack = find(".stack", element);
    paint(stack, [tiles, game.okey], () =>
      tiles.slice(-TILES_DRAWN).map((tile) => tileElement(tile, game.okey)),
    );

    let action = "";
    if (isMine && game.legal.discard && !pending) action = gettext("Discard");
    else if (isSource && game.legal.take) action = gettext("Take");
    else if (isSource && game.legal.put_back && inHand?.tile === game.owed) action = gettext("Put back");
    const feed = isMine && action && inHand && game.risks.feed?.[inHand.tile];
    const risk = feed && fill(gettext("Risk +%(points)s"), { points: feed[0] });
    setClasses(element, {
      ready: action,
      lifting: isSource && held?.source.from === "pile",
    });
    setText(find(".caption", element), risk || action);
    const about = fill(gettext("Discards of %(name)s: %(tile)s"), {
      name: store.nameOf(seat),
      tile: top ? tileName(top, game.okey) : gettext("none"),
    });
    stack.setAttribute("aria-label", [action, risk, about].filter(Boolean).join(". "));
    const count = find(".count", element);
    count.hidden = tiles.length < 2;
    setText(count, String(tiles.length));
  }
}
