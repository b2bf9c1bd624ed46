/** Where everybody stands after a hand, and what a match brought the player. */
/** @import { Reward, Tally, View } from "../../js/protocol.js" */
/** @import { Store } from "../store.js" */

import { make } from "../../js/dom.js";
import { fill, formatChange, formatNumber, gettext, ngettext } from "../../js/i18n.js";
import { avatar, nameLine } from "./avatar.js";
import { SEATS } from "./places.js";
import { friendlyNote } from "./queue.js";
import { pointsElement, pointsSince, totalLabel } from "./scoring.js";

/** @param {number[] | null} winners */
const allTied = (winners) => winners?.length === SEATS.length;

/**
 * @param {number[]} winners
 * @param {Store} store
 */
export function hasWon(winners, store) {
  const walkedOut = store.state?.you.reward?.forfeit === "walked_out";
  return !allTied(winners) && !walkedOut && winners.some((seat) => store.isMe(seat));
}

/**
 * @param {number[]} winners
 * @param {Store} store
 */
export function winnersText(winners, store) {
  if (allTied(winners)) return gettext("All four tie, so nobody wins");
  if (hasWon(winners, store)) return winners.length > 1 ? gettext("You share the win!") : gettext("You win!");
  if (winners.some((seat) => store.isMe(seat)))
    return gettext("Your seat came first, but it is not your win");
  const names = new Intl.ListFormat(document.documentElement.lang || "en").format(
    winners.map((seat) => store.nameOf(seat)),
  );
  return fill(winners.length > 1 ? gettext("%(names)s win") : gettext("%(names)s wins"), { names });
}

/**
 * @param {View} game
 * @param {Store} store
 */
export function standings(game, store) {
  const { winners, totals, rules } = game;
  const sign = rules.lowest_wins ? 1 : -1;
  const places =
    game.places ?? totals.map((own) => 1 + totals.filter((other) => sign * other < sign * own).length);
  const rows = SEATS.toSorted((a, b) => places[a] - places[b]).map((seat) => {
    const player = store.state?.seats[seat] ?? null;
    const tally = store.tally[seat];
    return make(
      `li.who${winners?.includes(seat) && !allTied(winners) ? ".winner" : ""}${store.isMe(seat) ? ".mine" : ""}`,
      {},
      make("span.place", {}, String(places[seat])),
      avatar(player, seat),
      make("span.placed", {}, player && nameLine(player), tally && make("small", {}, winsText(tally))),
      ...figures(game, store, seat),
    );
  });
  const running = store.state?.running;
  const note = running && !store.isWatching && friendlyNote(running);
  const reward = store.state?.you.reward;
  return [
    make("ol.standings", {}, ...rows),
    reward && rewardLine(reward, allTied(winners)),
    reward?.forfeit && make("p.forfeit", {}, forfeitText(reward.forfeit, Boolean(store.state?.table.stake))),
    note && make("p.aside", {}, note),
  ];
}

/** @param {Tally} tally */
function winsText({ hands, wins }) {
  const text = ngettext("won %(wins)s of %(hands)s hand", "won %(wins)s of %(hands)s hands", hands);
  return fill(text, { hands, wins });
}

/**
 * This hand's points, and what they add to: the match's total or, at a running table, the evening's.
 * @param {View} game
 * @param {Store} store
 * @param {number} seat
 */
function figures(game, store, seat) {
  const { rules, totals, hand } = game;
  const before = store.sheet.find((row) => row.hand === hand - 1);
  const tally = store.tally[seat];
  /**
   * @param {Node} value
   * @param {string} caption
   */
  const figure = (value, caption) => make("span.figure", {}, value, make("small", {}, caption));
  const sum = make("strong.sum", {}, tally ? formatChange(tally.points) : formatNumber(totals[seat]));
  return [
    figure(pointsElement(pointsSince(game, before)[seat], rules), gettext("This hand")),
    figure(sum, tally ? gettext("Evening") : totalLabel(rules)),
  ];
}

/**
 * @param {Reward["forfeit"]} forfeit
 * @param {boolean} isStaked
 */
function forfeitText(forfeit, isStaked) {
  if (forfeit === "absent")
    return gettext("You get no prize, because a bot was playing your seat at the end.");
  const why = gettext(
    "You played fewer than half of your turns yourself, which counts as walking out: no SP, no win, and you are rated last.",
  );
  return isStaked ? `${why} ${gettext("Your stake and any prize are lost.")}` : why;
}

/**
 * @param {Reward} reward
 * @param {boolean} isRefund
 */
function rewardLine({ chips, fee, sp, xp, rating }, isRefund) {
  let paid = fee ? gettext("%(amount)s chips, after a fee of %(fee)s") : gettext("%(amount)s chips");
  if (isRefund) paid = gettext("%(amount)s chips: your stake, returned");
  /** @type {[number, string][]} */
  const parts = [
    [chips, paid],
    [sp, gettext("%(amount)s SP")],
    [xp, gettext("%(amount)s XP")],
    [rating ?? 0, gettext("%(amount)s rating")],
  ];
  const earned = parts.filter(([amount]) => amount);
  return make(
    "p.reward",
    {},
    ...earned.map(([amount, text]) => make("span", {}, fill(text, { amount: formatChange(amount), fee }))),
  );
}
