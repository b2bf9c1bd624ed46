/** The dialog that follows a hand, and the match: the scores first, then how they came about. */
/** @import { Screen } from "../screen.js" */

import { find, make, paint } from "../../js/dom.js";
import { fill, gettext } from "../../js/i18n.js";
import { onFelt } from "../felt.js";
import { bannerNeedsPlayer } from "./banner.js";
import { findDialog } from "./dialog.js";
import { handResult } from "./hand-result.js";
import { renderOnward } from "./onward.js";
import { endingText, finishTags } from "./scoring.js";
import { hasWon, standings, winnersText } from "./standings.js";

/** Long enough to see the last tile land. */
const PAUSE_MS = 600;
const dialog = findDialog("#result");
let shownFor = "";
let timer = 0;

find("#between .countdown", dialog).dataset.countdown = gettext("Dealing in %(seconds)s s");

export function openResult() {
  if (dialog.open) return;
  dialog.showModal();
  find(".dialog-body", dialog).scrollTop = 0;
  find("footer:not([hidden]) .primary", dialog).focus();
}

/** @param {Screen} own */
export function renderResult(own) {
  // A spectator is taken to the next hand unasked, and may read on until it is dealt.
  const screen = own.config.is_watching ? onFelt(own) : own;
  const { store } = screen;
  const { state, game } = store;
  const hasEnded = state && game && game.phase !== "playing";
  const occasion =
    hasEnded && !bannerNeedsPlayer(screen) ? `${state.table.id} ${game.phase} ${game.hand}` : "";
  if (occasion !== shownFor) {
    shownFor = occasion;
    clearTimeout(timer);
    if (occasion) timer = setTimeout(openResult, PAUSE_MS);
    else dialog.close();
  }
  if (!hasEnded) return dialog.close();

  const { result, winners } = game;
  dialog.classList.toggle("won", winners ? hasWon(winners, store) : store.isMe(result?.finisher));
  dialog.classList.toggle("over", game.phase === "over");
  const names = state.seats.map((player) => player?.name);
  const ending = () => (result ? [endingText(result, store), ...finishTags(result)] : []);
  paint(find("h2", dialog), [result, winners, names], () =>
    winners ? [winnersText(winners, store)] : ending(),
  );
  const which = game.hand > 0 && `${fill(gettext("Hand %(hand)s:"), { hand: game.hand + 1 })} `;
  paint(find(".outcome", dialog), [result, game.places, names, state.you.reward, store.tally], () => [
    ...standings(game, store),
    winners && result && make("h3", {}, which, ...ending()),
    ...(result ? handResult(result, game.rules, store) : []),
  ]);
  dialog.querySelector("#review")?.toggleAttribute("hidden", store.isWatching);
  renderOnward(screen);
}
