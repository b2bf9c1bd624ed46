/** What a running table waits for, in words that promise no more than the server knows. */
/** @import { Running, Wait } from "../../js/protocol.js" */

import { fill, gettext } from "../../js/i18n.js";

/**
 * An estimate is coarse, so that it is not taken for a countdown.
 * @param {number} ms
 */
function estimateText(ms) {
  const seconds = Math.round(ms / 10_000) * 10;
  if (seconds <= 0) return gettext("You could join them at any moment.");
  const text =
    seconds < 60
      ? gettext("You could join them in about %(seconds)s seconds.")
      : gettext("You could join them in about %(minutes)s min.");
  return fill(text, { seconds, minutes: Math.round(seconds / 60) });
}

/** @param {Running} running */
export const friendlyNote = ({ counts }) =>
  counts ? "" : gettext("You sit with a friend, so this hand gives you no SP, rating or league place.");

/**
 * @param {Running} running
 * @param {Wait} wait
 * @param {number} now
 * @returns {{ heading?: string, outlook?: string, countdown?: string }} what differs from any waiting table
 */
export function waitWords(running, wait, now) {
  const estimate = wait.watch && wait.expected_at ? estimateText(wait.expected_at - now) : "";
  const outlook = (/** @type {string[]} */ ...lines) =>
    [...lines, friendlyNote(running)].filter(Boolean).join(" ");
  const countdown = gettext("Their place is kept for %(seconds)s s");
  switch (wait.for) {
    case "hand":
      return {
        heading: gettext("Watching while you wait"),
        outlook: outlook(estimate),
        countdown: gettext("Otherwise with bots in %(seconds)s s"),
      };
    case "company":
      return { heading: gettext("Waiting for the others…"), outlook: outlook(), countdown };
    case "partner":
      return { heading: gettext("Waiting for your partner…"), outlook: outlook(), countdown };
    case "players":
      if (wait.wait_on && !estimate)
        return {
          outlook: outlook(gettext("Nobody else has a seat to spare now. You wait until somebody comes.")),
        };
      return { outlook: outlook(estimate && gettext("People are playing at another table."), estimate) };
    default:
      return { outlook: outlook(gettext("This table starts once more members have sat down."), estimate) };
  }
}
