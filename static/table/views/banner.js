/** What stands between the player and their seat, and the way back. */
/** @import { Screen } from "../screen.js" */

import { button, find, make, paint } from "../../js/dom.js";
import { gettext } from "../../js/i18n.js";
import { READING_MS, toast } from "./toast.js";

/** @param {Screen} screen */
function troubleOf({ store: { link, state, seat, isWatching } }) {
  if (link === "replaced" || link === "denied" || link === "offline") return link;
  if (state?.table.status === "closed") return "closed";
  if (state?.table.status === "finished" && !state.game) return "undealt";
  if (state?.table.status === "playing" && !isWatching && state.seats[seat]?.presence === "replaced")
    return "bot";
  return state?.table.paused ? "paused" : null;
}

/** @param {Screen} screen */
export function renderBanner(screen) {
  const { client, config } = screen;
  const trouble = troubleOf(screen);
  const banner = find("#banner");
  banner.dataset.trouble = trouble ?? "";
  const event = screen.store.state?.table.event;
  const lobby = () =>
    make(
      "a.button",
      { href: event?.url ?? config.lobby },
      event ? gettext("Back to the tournament") : gettext("Lobby"),
    );
  const { news } = screen.store;
  const words = () => news && make("q", { dir: "auto" }, news);
  const noDeals = screen.store.state?.running ? screen.store.noDeals : "";
  const isNew = paint(banner, [trouble, news, noDeals], () => {
    switch (trouble) {
      case "offline":
        return [make("span.spinner"), gettext("You are offline. Reconnecting…")];
      case "replaced":
        return [
          gettext("This table is open in another tab or on another device."),
          button(gettext("Play here"), () => client.reconnect(), ".primary"),
        ];
      case "denied":
        return [
          gettext("You are signed out, or no longer have a seat at this table."),
          button(gettext("Reload"), () => location.reload()),
          lobby(),
        ];
      case "closed":
        if (noDeals) return [`${noDeals} ${gettext("Any stake is back in your wallet.")}`, lobby()];
        return [gettext("This table has closed with no result."), lobby()];
      case "undealt":
        return [gettext("The first ante ended the match, so nothing was dealt."), lobby()];
      case "paused":
        return [gettext("The organiser has paused play. The clocks are stopped."), words()];
      case "bot":
        return [
          gettext("A bot is playing your seat."),
          button(gettext("Take my seat back"), () => client.ask({ type: "resume" }), ".primary"),
          words(),
        ];
      default:
        return [];
    }
  });
  // An open dialog, such as a hand's result, lies over the banner.
  if (isNew && news && document.querySelector("dialog[open]")) toast(news, READING_MS);
}

/**
 * Whether the banner has a button that an open dialog would put out of reach.
 * @param {Screen} screen
 */
export function bannerNeedsPlayer(screen) {
  const trouble = troubleOf(screen);
  return trouble !== null && trouble !== "offline" && trouble !== "paused";
}
