/** How the match ended, and what it brought the player. */
/** @import { Reward, View } from "../protocol.js" */
/** @import { Store } from "../store.js" */
import { fill, formatChange, formatNumber, gettext } from "../../js/i18n.js";
import { avatar, nameLine } from "./avatar.js";
import { make } from "./dom.js";
import { SEATS } from "./places.js";

/**
 * @param {number[]} winners
 * @param {Store} store
 */
export function winnersText(winners, store) {
  if (winners.some((seat) => store.isMe(seat)))
    return winners.length > 1 ? gettext("You share the win!") : gettext("You win!");
  const names = new Intl.ListFormat(document.documentElement.lang || "en").format(
    winners.map((seat) => store.nameOf(seat)),
  );
  return fill(winners.length > 1 ? gettext("%(names)s win") : gettext("%(names)s wins"), { names });
}

/**
 * @param {View} game
 * @param {Store} store
 */
export function standings({ places, winners, totals }, store) {
  if (!places) return [];
  const rows = SEATS.toSorted((a, b) => places[a] - places[b]).map((seat) => {
    const player = store.state?.seats[seat] ?? null;
    return make(
      `li.who${winners?.includes(seat) ? ".winner" : ""}${store.isMe(seat) ? ".mine" : ""}`,
      {},
      make("span.place", {}, String(places[seat])),
      avatar(player, seat),
      player && nameLine(player),
      make("strong.points", {}, formatNumber(totals[seat])),
    );
  });
  const reward = store.state?.you.reward;
  return [make("ol.standings", {}, ...rows), reward && rewardLine(reward)];
}

/** @param {Reward} reward */
function rewardLine({ chips, fee, sp, xp, rating }) {
  const paid = fee ? gettext("%(amount)s chips, after a fee of %(fee)s") : gettext("%(amount)s chips");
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
