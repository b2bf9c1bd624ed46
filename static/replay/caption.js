/** The words over the controls: what has just happened or, at a finding, what would have been better. */
/** @import { Store } from "../table/store.js" */
/** @import { Finding, Position } from "./replay.js" */

import { find, make, paint } from "../js/dom.js";
import { fill, gettext } from "../js/i18n.js";
import { tileName } from "../js/tile.js";
import { remarkOn, sentenceFor } from "../table/effects/narration.js";
import { markPieces, tilesOf } from "../table/views/advice.js";
import { placed, seatBefore } from "../table/views/places.js";
import { finishTags } from "../table/views/scoring.js";
import { betterText, reasonFor, titleOf } from "./wording.js";

/**
 * @param {Position} position
 * @param {Finding[]} findings those made at this position
 * @param {Store} store
 * @param {boolean} isOwnSeat whether the reviewed player's rack is the one at the bottom
 */
export function renderCaption(position, findings, store, isOwnSeat) {
  const caption = find("#caption");
  caption.dataset.fault = findings[0]?.fault ?? "";
  paint(caption, [position.events, position.game, findings], () =>
    findings.length ? findings.map(advice) : [make("p", {}, ...happenings(position, store))],
  );
  const shown = isOwnSeat ? findings.slice(0, 1) : [];
  const better = shown.flatMap((finding) => finding.better);
  markPieces("advised", better.flatMap(tilesOf));
  markPieces(
    "regretted",
    shown.flatMap(({ played }) => (played.move === "discard" ? [played.tile] : [])),
  );
  placed("pile", seatBefore(store.seat), store.seat).classList.toggle("ready", better[0]?.move === "take");
}

/** @param {Finding} finding */
function advice(finding) {
  const title = make("strong.fault", { "data-fault": finding.fault }, titleOf(finding));
  return make("p", {}, title, " ", reasonFor(finding), " ", make("b", {}, betterText(finding)));
}

/**
 * @param {Position} position
 * @param {Store} store
 */
function happenings({ events, game }, store) {
  return events.flatMap((event) => {
    if (event.event === "deal") {
      const values = { hand: event.hand + 1, okey: tileName(game.okey), name: store.nameOf(game.starter) };
      return [fill(gettext("Hand %(hand)s. The okey is %(okey)s. %(name)s starts."), values)];
    }
    const words = sentenceFor(event, game, store);
    if (event.event === "hand_over" && game.result)
      return [make("b", {}, words), " ", ...finishTags(game.result), " "];
    if (event.event === "match_over") return [make("strong.fault", {}, words)];
    if (event.event !== "penalty" && event.event !== "bonus") return [words, " "];
    const line = `${store.nameOf(event.seat)}: ${remarkOn(event, game)}.`;
    return [make(event.event === "penalty" ? "b.cost" : "b", {}, line), " "];
  });
}
