/** What the groups on a rack would put on the table. */
/** @import { View } from "../../js/protocol.js" */
/** @import { Layout, Piece } from "./layout.js" */
/** @import { Reading } from "./reader.js" */
import { groupsOf, piecesOf } from "./layout.js";
import { readGroup } from "./reader.js";

/**
 * @typedef {Reading & { pieces: Piece[] }} RackMeld
 * @typedef {{ melds: RackMeld[], value: number }} Lay `value` is in points, or in pairs
 * @typedef {Pick<View, "okey" | "owed" | "rules" | "twin">} Reckoning
 */

/**
 * @param {Piece[]} pieces
 * @param {Reckoning} game
 * @returns {RackMeld[]} the meld, or nothing
 */
function read(pieces, game) {
  const tiles = pieces.map((piece) => piece.tile);
  const reading = readGroup(tiles, game.okey, game.rules.wrap ?? false, game.twin);
  return reading ? [{ ...reading, pieces }] : [];
}

/**
 * The groups that are melds.
 * @param {Layout} layout
 * @param {Reckoning} game
 */
export function meldsOn(layout, game) {
  return groupsOf(layout).flatMap((group) => read(group, game));
}

/**
 * All the rack's melds of a kind, less the cheapest tile or meld if nothing would be left to discard.
 * @param {Layout} layout
 * @param {Reckoning} game
 * @param {"melds" | "pairs"} kind
 * @param {number | null} [only] a piece: if it is in such a meld, lay that one alone
 * @returns {Lay}
 */
export function planLay(layout, game, kind, only = null) {
  const all = meldsOn(layout, game).filter((meld) => (meld.kind === "pair") === (kind === "pairs"));
  const chosen = all.find((meld) => meld.pieces.some((piece) => piece.id === only));
  const melds = chosen ? [chosen] : all;
  /** @param {RackMeld[]} laid */
  const lay = (laid) => ({
    melds: laid,
    value: kind === "pairs" ? laid.length : laid.reduce((sum, meld) => sum + meld.points, 0),
  });
  const tileCount = melds.flatMap((meld) => meld.pieces).length;
  if (tileCount === 0 || tileCount < piecesOf(layout).length) return lay(melds);
  const shortened = melds.flatMap(({ pieces }, index) =>
    pieces.length > 3
      ? [pieces.slice(1), pieces.slice(0, -1)].map((part) => melds.toSpliced(index, 1, ...read(part, game)))
      : [],
  );
  // Keeping back one tile leaves just the finishing discard, so it beats keeping back a whole meld.
  const choices = shortened.length ? shortened : melds.map((_, index) => melds.toSpliced(index, 1));
  /** @param {Lay} choice */
  const paysDebt = (choice) => Number(choice.melds.some((meld) => meld.tiles.includes(game.owed ?? "")));
  return choices.map(lay).sort((a, b) => paysDebt(b) - paysDebt(a) || b.value - a.value)[0];
}
