/** The evening so far at a running table: each player's hands, wins, points and chips. */
/** @import { Screen } from "../screen.js" */

import { find, make, paint } from "../../js/dom.js";
import { formatChange, formatNumber, gettext } from "../../js/i18n.js";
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
  const isStaked = state.table.stake > 0;
  paint(find(".dialog-body", dialog), [tally, state.seats, store.seat], () => {
    const headings = [gettext("Player"), gettext("Hands"), gettext("Wins"), gettext("Points")];
    if (isStaked) headings.push(gettext("Chips"));
    const ranked = SEATS.toSorted((a, b) => (tally[b]?.wins ?? 0) - (tally[a]?.wins ?? 0));
    const rows = ranked.map((seat) => {
      const player = state.seats[seat];
      if (!player) return null;
      const { hands = 0, wins = 0, points = 0, chips = 0 } = tally[seat] ?? {};
      const figures = [formatNumber(hands), formatNumber(wins), formatChange(points)];
      if (isStaked) figures.push(formatChange(chips));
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
      make(
        "p.aside",
        {},
        gettext("Each player's hands since they sat down. The hand in play is not counted yet."),
      ),
    ];
  });
}
