/** A finding in words. The server keeps only its figures, so it is read in the reader's language. */
/** @import { Tile } from "../js/protocol.js" */
/** @import { Finding } from "./replay.js" */
import { fill, formatChange, gettext, ngettext } from "../js/i18n.js";
import { tileName } from "../js/tile.js";
import { moveText, outlookText, tilesOf } from "../table/views/advice.js";

const TITLES = {
  missed_finish: gettext("Missed finish"),
  missed_opening: gettext("Missed opening"),
  missed_bonus: gettext("Missed bonus"),
  needless_penalty: gettext("Needless penalty"),
  weak_discard: gettext("Weaker discard"),
};

/** @param {Finding} finding */
export const titleOf = (finding) => TITLES[finding.fault];

/** @param {Finding} finding */
export function betterText({ better, okey }) {
  return fill(gettext("Better: %(moves)s"), { moves: better.map((move) => moveText(move, okey)).join(" ") });
}

/** @param {Finding} finding */
export function reasonFor(finding) {
  /** @param {Tile | null | undefined} tile */
  const named = (tile) => (tile ? tileName(tile, finding.okey) : "");
  const tile = named(tilesOf(finding.played)[0]);
  switch (finding.fault) {
    case "missed_finish":
      return finding.on_offer
        ? fill(gettext("Taking %(tile)s would have finished the hand."), { tile: named(finding.on_offer) })
        : gettext("You could have finished the hand with the tiles that you held.");
    case "missed_opening":
      return openingReason(finding, named(finding.on_offer));
    case "missed_bonus":
      return bonusReason(finding);
    case "needless_penalty":
      return penaltyReason(finding, tile);
    case "weak_discard":
      return discardReason(finding, tile);
  }
}

/**
 * @param {Finding & { fault: "missed_opening" }} finding
 * @param {string} tile the discard that was on offer, if the opening needed it
 */
function openingReason({ by_pairs, value, bar }, tile) {
  const held = by_pairs
    ? gettext("You held %(value)s pairs, and %(bar)s open.")
    : gettext("Your runs and sets made %(value)s, and %(bar)s opens.");
  const taking = by_pairs
    ? gettext("Taking %(tile)s gave you %(value)s pairs, and %(bar)s open.")
    : gettext("Taking %(tile)s gave you %(value)s in runs and sets, and %(bar)s opens.");
  return fill(tile ? taking : held, { tile, value, bar });
}

/** @param {Finding & { fault: "missed_bonus" }} finding */
function bonusReason({ by_pairs, value, points }) {
  const text = by_pairs
    ? gettext("Opening with all %(value)s pairs would have scored %(points)s.")
    : gettext("Opening with all %(value)s points would have scored %(points)s.");
  return fill(text, { value, points: formatChange(points) });
}

/**
 * @param {Finding & { fault: "needless_penalty" }} finding
 * @param {string} tile
 */
function penaltyReason(finding, tile) {
  const { points } = finding;
  if (finding.reason === "short_opening") {
    const text = gettext("Laying %(value)s fell short of %(bar)s, and cost %(points)s.");
    return fill(text, { value: finding.value, bar: finding.bar, points });
  }
  if (finding.reason === "put_back")
    return fill(gettext("Putting the taken tile back cost %(points)s, and it had a use."), { points });
  const text =
    finding.reason === "okey_discard"
      ? gettext("Discarding the okey cost %(points)s.")
      : gettext("Discarding %(tile)s cost %(points)s, as it fits a meld on the table.");
  return fill(text, { tile, points });
}

/**
 * @param {Finding & { fault: "weak_discard" }} finding
 * @param {string} tile
 */
function discardReason(finding, tile) {
  if ("points" in finding) {
    const text = gettext(
      "This was your last turn, and your choice left %(points)s more points on your rack.",
    );
    return fill(text, { points: finding.points });
  }
  const { best, chosen } = finding;
  if (best.draws < chosen.draws) {
    const text = gettext("Keeping %(tile)s leaves you %(best)s; your choice left you %(chosen)s.");
    return fill(text, { tile, best: outlookText(best), chosen: outlookText(chosen) });
  }
  const text = ngettext(
    "Keeping %(tile)s leaves %(best)s tile that helps; your choice left %(chosen)s.",
    "Keeping %(tile)s leaves %(best)s tiles that help; your choice left %(chosen)s.",
    best.live,
  );
  return fill(text, { tile, best: best.live, chosen: chosen.live });
}
