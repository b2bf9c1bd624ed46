/** The melds on the table in an open game, drawn as large as lets them all be seen. */
/** @import { TableMeld, Tile, View } from "../../js/protocol.js" */
/** @import { Scene } from "../screen.js" */

import { find, make, paint } from "../../js/dom.js";
import { fill, gettext } from "../../js/i18n.js";
import { onPreferences } from "../../js/preferences.js";
import { tileElement, tileName } from "../../js/tile.js";
import { playsAs } from "../../js/tiles.js";
import { fitsMeld } from "../rack/reader.js";
import { faceOf } from "./avatar.js";
import { SEATS } from "./places.js";

const SMALLEST_TILE_PX = 10;
const board = find("#board");
const areas = [find("#runs"), find("#pairs")];

new ResizeObserver(fitTiles).observe(board);
onPreferences(fitTiles);

/** @param {number} number */
export const meldElement = (number) => board.querySelector(`[data-meld="${number}"]`);

/** @param {Scene} screen */
export function renderBoard({ store, rack, held }) {
  const { game } = store;
  if (!game?.rules.open) return;
  const hadFocus = board.contains(document.activeElement);
  const owners = SEATS.map((seat) => fill(gettext("Laid by %(name)s"), { name: store.nameOf(seat) }));
  const faces = SEATS.map((seat) => faceOf(store.state?.seats[seat], seat));
  const repainted = areas.map((area) => {
    const melds = [...game.melds.entries()].filter(
      ([, meld]) => (meld.kind === "pair") === (area.id === "pairs"),
    );
    return paint(find(".melds", area), [melds, store.seat, owners, faces], () => {
      // Each area's share of the board follows what it holds, from a start that favours runs and sets.
      const load = melds.reduce((sum, [, meld]) => sum + meld.tiles.length + 0.5, 0);
      area.style.setProperty("--load", String(Math.max(load, area.id === "pairs" ? 11 : 32)));
      area.classList.toggle("bare", melds.length === 0);
      return melds.map(([number, meld], index) => {
        const { seat } = meld;
        const attributes = {
          type: "button",
          title: owners[seat],
          "data-meld": number,
          "data-face": faces[seat],
        };
        const tab = seat !== melds[index - 1]?.[1].seat && ownerTab(seat, store.seat);
        return make("button.meld.tiles", attributes, tab, ...meldTiles(meld, game));
      });
    });
  });
  if (repainted.includes(true)) fitTiles();
  if (hadFocus && !board.contains(document.activeElement)) find("#rack").focus();

  const tile = held?.source.from === "rack" ? held.source.piece.tile : rack.lifted?.tile;
  // While the player may add, the engine lists the adds, and it leaves out any end that has had its fill.
  const mayAdd = game.legal.lay.length > 0 && game.opened[store.seat];
  game.melds.forEach((meld, number) => {
    const swaps = game.legal.swaps.some((swap) => swap.meld === number && swap.tiles.includes(tile ?? ""));
    const adds = game.legal.adds.some((add) => add.meld === number && add.tile === tile);
    const takes = tile !== undefined && (mayAdd ? swaps || adds : fitsMeld(meld, tile, game.okey));
    meldElement(number)?.classList.toggle("takes", takes);
    meldElement(number)?.setAttribute("tabindex", takes ? "0" : "-1");
  });
}

/**
 * @param {number} seat
 * @param {number} mySeat
 */
function ownerTab(seat, mySeat) {
  const tab = make("span.owner");
  tab.style.setProperty("--place", String((seat - mySeat + 4) % 4));
  return tab;
}

/**
 * @param {TableMeld} meld
 * @param {View} game
 */
export function meldTiles(meld, game) {
  return meld.tiles.map((tile, index) => {
    const ransom = meld.stands_for[index];
    return ransom ? standIn(ransom, game.okey) : tileElement(tile, game.okey);
  });
}

/**
 * An okey, wearing the face that it stands for. In a set that lacks two colours it has no colour of its own.
 * @param {Tile[]} ransom the real tiles that would free it
 * @param {Tile} okey
 */
function standIn(ransom, okey) {
  const faces = ransom.map((tile) => playsAs(tile, okey));
  const element = tileElement(faces[0]);
  element.classList.add("stand-in");
  element.classList.toggle("colourless", faces.length > 1);
  element.title = fill(gettext("okey, standing for %(tiles)s"), {
    tiles: faces.map((face) => tileName(face)).join(" / "),
  });
  element.setAttribute("aria-label", element.title);
  return element;
}

/** Find the widest tile at which no area overflows. The style sheet caps it. */
function fitTiles() {
  /** @param {number} width */
  const fitsAt = (width) => {
    board.style.setProperty("--fitted", `${width}px`);
    return areas.every((area) => {
      const [room, melds] = [find(".room", area), find(".melds", area)];
      const widths = [...melds.querySelectorAll("button")].map((meld) => meld.offsetWidth);
      return melds.offsetHeight <= room.offsetHeight && Math.max(0, ...widths) <= room.offsetWidth;
    });
  };
  let [low, high] = [SMALLEST_TILE_PX, 72];
  if (fitsAt(high)) return;
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if (fitsAt(middle)) low = middle;
    else high = middle;
  }
  fitsAt(low);
}
