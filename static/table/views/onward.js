/** The way on from a result: one clear button, and a quiet one beside it. */
/** @import { Screen } from "../screen.js" */
/** @import { Store } from "../store.js" */

import { find, setClasses, setText } from "../../js/dom.js";
import { fill, gettext } from "../../js/i18n.js";

/** A free table goes on this long before the player's place would be given up. */
const MARGIN_MS = 8000;

/**
 * When the page asks for the next hand by itself. It never does for a stake, nor for a player who is leaving or
 * who let the clock or a bot play.
 * @param {Pick<Store, "state" | "noDeals">} store
 * @returns {number | null}
 */
export function goesOnAt({ state, noDeals }) {
  if (noDeals || !state?.running?.kept_until || state.you.seat === null) return null;
  const { table, you, seats, running } = state;
  const isThere = seats[state.you.seat]?.presence === "here" && !you.reward?.forfeit;
  return table.stake || running.leaving || !isThere ? null : state.running.kept_until - MARGIN_MS;
}

/** @param {Screen} screen */
export function renderOnward({ store, config }) {
  const { state, game } = store;
  if (!state || !game) return;
  const { table, you, running } = state;
  find("#between").hidden = game.phase !== "between";
  find("#after").hidden = game.phase !== "over";
  const ready = find("#ready");
  ready.hidden = store.isWatching;
  ready.toggleAttribute("disabled", you.ready);
  setText(ready, you.ready ? gettext("Waiting for the others…") : gettext("Next hand"));

  const [again, out, countdown] = [find("#again"), find("#way-out"), find("#after .countdown")];
  const isLeaving = Boolean(running?.leaving);
  const noDeals = running ? store.noDeals : "";
  const isOutFirst = isLeaving || Boolean(noDeals) || (store.isWatching && !table.event && !config.sit);
  setClasses(again, { primary: !isOutFirst, quiet: isOutFirst });
  setClasses(out, { primary: isOutFirst, quiet: !isOutFirst });
  again.hidden = Boolean(noDeals) || (store.isWatching && isOutFirst);
  setText(out, running && !store.isWatching ? gettext("Leave") : gettext("Lobby"));
  setText(again, againText(store));
  const at = goesOnAt(store);
  countdown.hidden = !running?.kept_until || isLeaving || store.isWatching;
  countdown.dataset.until = String(at ?? running?.kept_until);
  countdown.dataset.countdown = at
    ? gettext("Next hand in %(seconds)s s")
    : gettext("Your seat is kept for %(seconds)s s");
  if (noDeals) {
    countdown.hidden = false;
    Object.assign(countdown.dataset, { until: "Infinity", countdown: noDeals });
  }
}

/** @param {Store} store */
function againText({ state, isWatching }) {
  if (state?.table.event) return gettext("Back to the tournament");
  if (isWatching) return gettext("Take a seat");
  if (!state?.running) return gettext("Play again");
  const { stake } = state.table;
  return stake ? fill(gettext("Next hand, for %(stake)s chips"), { stake }) : gettext("Next hand");
}
