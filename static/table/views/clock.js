/** The running clock: a ring round the player to move, and any countdown on the page. */
/** @import { Screen } from "../screen.js" */

import { find, setClasses, setText } from "../../js/dom.js";
import { fill, gettext } from "../../js/i18n.js";
import { onFelt } from "../felt.js";
import { placed, SEATS } from "./places.js";

export const URGENT_SECONDS = 5;

/**
 * @param {Screen} screen
 * @returns {number | null} the seconds left, while the clock is the player's own
 */
export function renderClock(screen) {
  renderCountdowns(screen);
  const { store } = onFelt(screen);
  const clock = store.state?.clock ?? null;
  const left = clock ? Math.max(clock.ends_at - store.now(), 0) : 0;
  const seconds = Math.ceil(left / 1000);
  const timed = clock?.kind === "turn" || clock?.kind === "extra" ? clock : null;
  for (const seat of SEATS) {
    const element = placed("seat", seat, store.seat);
    const isTimed = timed?.seat === seat;
    setClasses(element, {
      timed: isTimed,
      extra: isTimed && timed.kind === "extra",
      urgent: isTimed && seconds <= URGENT_SECONDS,
    });
    if (!isTimed) continue;
    const ring = find(".ring", element);
    ring.style.setProperty("--left", (left / timed.length).toFixed(3));
    ring.title = fill(gettext("Extra time left: %(seconds)s s"), { seconds: Math.round(timed.spare / 1000) });
    setText(ring, String(seconds));
  }
  return store.isMe(timed?.seat) ? seconds : null;
}

/**
 * Each runs to its own `data-until`, or else to the deal.
 * @param {Screen} screen
 */
function renderCountdowns({ store }) {
  const clock = store.state?.clock;
  const dealAt = clock?.kind === "fill" || clock?.kind === "deal" ? clock.ends_at : 0;
  for (const element of document.querySelectorAll("[data-countdown]")) {
    const until = Number(element.getAttribute("data-until") ?? dealAt);
    const seconds = Math.ceil((until - store.now()) / 1000);
    setText(element, seconds > 0 ? fill(element.getAttribute("data-countdown") ?? "", { seconds }) : "");
  }
}
