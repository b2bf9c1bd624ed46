/**
 * The one piece of rules in the browser: it reads a group of tiles, as they stand, for the totals shown while
 * a player arranges. The engine judges whatever is laid, and a test holds the two together.
 */
/** @import { Meld, TableMeld, Tile } from "../../js/protocol.js" */
import { colourOf, numberOf, playsAs } from "../../js/tiles.js";

/** @typedef {Meld & { points: number }} Reading */

/**
 * Read a group as a pair, a set, or a run in either direction. Where okeys allow both, the higher of a set and
 * a rising run is taken.
 * @param {Tile[]} tiles
 * @param {Tile} okey
 * @param {boolean} wrap whether a 1 may follow a 13
 * @param {Tile | null} [twin] the tile that pairs with any other
 * @returns {Reading | null}
 */
export function readGroup(tiles, okey, wrap, twin = null) {
  if (tiles.length === 2) return readPair(tiles, okey, twin);
  const run = readRun(tiles, okey, wrap);
  const set = readSet(tiles, okey);
  if (run && set) return set.points > run.points ? set : run;
  return run ?? set ?? readRun(tiles.toReversed(), okey, wrap);
}

/**
 * Whether a tile could be added to a meld on the table, or be swapped for its okey.
 * @param {TableMeld} meld
 * @param {Tile} tile
 * @param {Tile} okey
 */
export function fitsMeld({ kind, tiles, stands_for }, tile, okey) {
  if (kind === "set" && readSet([...tiles, tile], okey)) return true;
  if (kind === "run" && (readRun([tile, ...tiles], okey, false) || readRun([...tiles, tile], okey, false))) {
    return true;
  }
  return stands_for.some((ransom) => ransom?.length === 1 && ransom[0] === tile);
}

/**
 * @param {Tile[]} tiles
 * @param {Tile} okey
 */
const realFaces = (tiles, okey) => tiles.filter((tile) => tile !== okey).map((tile) => playsAs(tile, okey));

/**
 * @param {Tile[]} tiles
 * @param {Tile} okey
 * @param {Tile | null} twin
 * @returns {Reading | null}
 */
function readPair(tiles, okey, twin) {
  const [first = okey, second = first] = realFaces(tiles, okey);
  const isPair = first === second || first === twin || second === twin;
  return isPair ? { kind: "pair", tiles, points: numberOf(first) + numberOf(second) } : null;
}

/**
 * @param {Tile[]} tiles
 * @param {Tile} okey
 * @returns {Reading | null}
 */
function readSet(tiles, okey) {
  if (tiles.length < 3 || tiles.length > 4) return null;
  const faces = realFaces(tiles, okey);
  const isSet = new Set(faces.map(numberOf)).size === 1 && new Set(faces).size === faces.length;
  return isSet ? { kind: "set", tiles, points: tiles.length * numberOf(faces[0]) } : null;
}

/**
 * @param {Tile[]} tiles from low to high
 * @param {Tile} okey
 * @param {boolean} wrap
 * @returns {Reading | null}
 */
function readRun(tiles, okey, wrap) {
  const colours = new Set(realFaces(tiles, okey).map(colourOf));
  if (tiles.length < 3 || tiles.length > 13 || colours.size !== 1) return null;
  for (let low = 1; low + tiles.length - 1 <= (wrap ? 14 : 13); low++) {
    const numbers = tiles.map((_, index) => ((low + index - 1) % 13) + 1);
    if (tiles.every((tile, index) => tile === okey || numberOf(playsAs(tile, okey)) === numbers[index])) {
      return { kind: "run", tiles, points: numbers.reduce((sum, number) => sum + number) };
    }
  }
  return null;
}
