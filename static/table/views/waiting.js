/** Before the deal: the table as it fills, what it waits for, and what the player can do about it. */
/** @import { State } from "../../js/protocol.js" */
/** @import { Screen } from "../screen.js" */

import { find, make, paint, setText } from "../../js/dom.js";
import { gettext } from "../../js/i18n.js";
import { renderChairs } from "./chairs.js";
import { announce } from "./live-region.js";
import { waitWords } from "./queue.js";
import { termsOf } from "./rules.js";

/** @typedef {{ heading: string, outlook?: string, countdown?: string }} Words */

const panel = find("#waiting");
const gathering = find(".gathering", panel);

/** @param {Screen} screen */
export function renderWaiting(screen) {
  const { state } = screen.store;
  const isWaiting = state?.table.status === "waiting";
  if (state?.game && panel.contains(document.activeElement)) find("#rack").focus();
  panel.hidden = state !== null && !isWaiting;
  gathering.hidden = !isWaiting;
  // A room has no seat to offer until its match is over.
  document
    .querySelector("#sit")
    ?.toggleAttribute("hidden", state?.table.status === "playing" && !state.running);
  if (!isWaiting) return;

  const { heading, outlook = "", countdown = "" } = wordsFor(screen, state);
  if (paint(find("h2", gathering), heading, () => [heading])) announce(heading);
  setText(find(".outlook", gathering), outlook);
  find(".countdown", gathering).dataset.countdown = countdown;
  const terms = termsOf(state).map((term) => term.join(": "));
  paint(find(".options", gathering), terms, () => terms.map((term) => make("span.tag", {}, term)));
  renderChairs(screen, state);
  renderWays(screen, state);
}

/**
 * @param {Screen} screen
 * @param {State} state
 * @returns {Words}
 */
function wordsFor({ config, store }, state) {
  const { table, seats, you, clock, running } = state;
  const isFull = seats.every(Boolean);
  const countdown = isFull ? gettext("Dealing in %(seconds)s s") : gettext("Starting within %(seconds)s s");
  if (config.policy.has_host) {
    const heading = config.club ?? (table.listed ? gettext("Open room") : gettext("Private room"));
    if (table.host === null)
      return {
        heading,
        outlook: gettext("Waiting for the host. If they do not come, one of you will run the room."),
      };
    const hostsLine = isFull ? "" : gettext("Okey needs four. Share the room, or add bots.");
    const othersLine = gettext("The host starts the match when four are seated.");
    return { heading, outlook: table.host === you.seat ? hostsLine : othersLine, countdown };
  }
  if (table.event) return { heading: gettext("Waiting for the players to arrive…"), countdown };
  if (isFull) return { heading: gettext("Shuffling the tiles…"), countdown };
  const needsPeople = config.policy.has_countdown && !clock && !running;
  return {
    heading: gettext("Finding players…"),
    outlook: needsPeople ? gettext("This table starts once more members have sat down.") : "",
    countdown,
    ...(running?.wait && !store.isWatching && waitWords(running, running.wait, store.now())),
  };
}

/**
 * @param {Screen} screen
 * @param {State} state
 */
function renderWays({ config, store }, { table, seats, running }) {
  const isHost = config.policy.has_host && store.isMe(table.host);
  find("#start").hidden = !isHost;
  find("#start").toggleAttribute("disabled", !seats.every(Boolean));
  find("#listing").hidden = Boolean(config.club) || !store.isMe(table.owner);
  /** @type {HTMLInputElement} */ (find("#listing input")).checked = Boolean(table.listed);

  const wait = store.isWatching ? null : running?.wait;
  find("#stand-up").hidden = !wait;
  find("#deal-now").hidden = !wait?.can_deal_now;
  find("#deal-now").ariaPressed = String(Boolean(wait?.deal_now));
  find("#wait-on").hidden = !(wait?.can_wait_on || wait?.wait_on);
  find("#wait-on").ariaPressed = String(Boolean(wait?.wait_on));
  // For somebody who would otherwise be alone with bots, it is the plain choice.
  find("#wait-on").classList.toggle("primary", !wait?.wait_on && seats.filter(Boolean).length === 1);
}
