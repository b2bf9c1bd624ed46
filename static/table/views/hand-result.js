/** How a hand ended: the winning rack, and each seat's score item by item. */
/** @import { HandResult, Rules } from "../protocol.js" */
/** @import { Store } from "../store.js" */
import { formatNumber, gettext } from "../../js/i18n.js";
import { okeyUnder } from "../tiles.js";
import { avatar, nameLine } from "./avatar.js";
import { make } from "./dom.js";
import { SEATS } from "./places.js";
import { pointsElement, scoreLines } from "./scoring.js";
import { tileElement, tileRow } from "./tile.js";

/**
 * @param {HandResult} result
 * @param {Rules} rules
 * @param {Store} store
 */
export function handResult(result, rules, store) {
  const okey = okeyUnder(result.indicator);
  const { melds, tile } = result;
  const winningRack =
    tile &&
    make(
      "div.winning-rack",
      { role: "group", "aria-label": gettext("The winning rack") },
      ...melds.map((meld) => tileRow(meld.tiles, okey)),
      make("span.last-tile", { title: gettext("The finishing tile") }, tileElement(tile, okey)),
    );
  const cards = SEATS.map((seat) => {
    const player = store.state?.seats[seat] ?? null;
    const rack = result.racks[seat];
    return make(
      store.isMe(seat) ? "li.score-card.mine" : "li.score-card",
      {},
      make(
        "div.who",
        {},
        avatar(player, seat),
        player && nameLine(player),
        pointsElement(result.points[seat], rules),
      ),
      scoreLines(result.lines[seat]),
      rack && rack.length > 0 && tileRow(rack, okey),
      make("p.running", {}, gettext("Total"), make("b", {}, formatNumber(result.totals[seat]))),
    );
  });
  return [winningRack, make("ul.score-cards", {}, ...cards)];
}
