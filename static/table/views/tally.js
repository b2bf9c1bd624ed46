/** The evening so far at a running table: each player's hands, wins and points, and one's own chips. */
/** @import { Screen } from "../screen.js" */

import { find, make, paint } from "../../js/dom.js";
import { fill, formatChange, formatNumber, gettext } from "../../js/i18n.js";
import { avatar, nameLine } from "./avatar.js";
import { findDialog } from "./dialog.js";
import { SEATS } from "./places.js";

const dialog = findDialog("#tally");

/** @param {Screen} screen */
export function openTally(screen) {
  dialog.showModal();
  renderTally(screen);
}

/** @param {Screen} screen */
export function renderTally({ store }) {
  const { state, tally } = store;
  if (!state || !dialog.open) return;
  const chips = state.table.stake && !store.isWatching ? (tally[store.seat]?.chips ?? 0) : null;
  paint(find(".dialog-body", dialog), [tally, state.seats, store.seat], () => {
    const headings = [gettext("Player"), gettext("Hands"), gettext("Wins"), gettext("Points")];
    const ranked = SEATS.toSorted((a, b) => (tally[b]?.wins ?? 0) - (tally[a]?.wins ?? 0));
    const rows = ranked.map((seat) => {
      const player = state.seats[seat];
      if (!player) return null;
      const { hands = 0, wins = 0, points = 0 } = tally[seat] ?? {};
      const figures = [formatNumber(hands), formatNumber(wins), formatChange(points)];
      return make(
        store.isMe(seat) ? "tr.mine" : "tr",
        {},
        make("th", { scope: "row" }, make("span.who", {}, avatar(player, seat), nameLine(player))),
        ...figures.map((figure) => make("td", {}, figure)),
      );
    });
    const head = make("tr", {}, ...headings.map((heading) => make("th", { scope: "col" }, heading)));
    return [
      make("table.tally", {}, make("thead", {}, head), make("tbody", {}, ...rows)),
      chips !== null &&
        make(
          "p.reward",
          {},
          make("span", {}, fill(gettext("Your chips so far: %(amount)s"), { amount: formatChange(chips) })),
        ),
      make(
        "p.aside",
        {},
        gettext("Each player's hands since they sat down. The hand in play is not counted yet."),
      ),
    ];
  });
}
