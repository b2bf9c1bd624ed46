/** The findings in words that claim no more than was checked. */
/** @import { Finding } from "./checks.js" */
import { fill, gettext, ngettext } from "../js/i18n.js";

/**
 * @param {Finding[]} findings
 * @returns {{ verdict: Finding["verdict"], heading: string, text: string }}
 */
export function summary(findings) {
  if (findings.some(({ verdict }) => verdict === "failed")) {
    const text = gettext(
      "The record disagrees with the shuffle, or with what this browser saw. Keep a copy of it.",
    );
    return { verdict: "failed", heading: gettext("This deal does not check out"), text };
  }
  if (findings.some(({ verdict }) => verdict === "unchecked")) {
    const text = gettext(
      "Nothing is wrong in what could be checked, but this browser cannot vouch for the rest.",
    );
    return { verdict: "unchecked", heading: gettext("Checked in part"), text };
  }
  const text = gettext("This browser shuffled every hand again, and got the tiles that it saw at the time.");
  return { verdict: "passed", heading: gettext("The deal was fair"), text };
}

/** @param {Finding} finding */
export function sentence(finding) {
  const { verdict, count = 0, hand = 0 } = finding;
  const word = { passed: passedText, failed: failedText, unchecked: uncheckedText }[verdict];
  return fill(word(finding), { count, hand: hand + 1 });
}

/** @param {Finding} finding */
function passedText({ check, count = 0 }) {
  return {
    secret: gettext("The published secret hashes to the record's commitment."),
    shuffle: ngettext(
      "The secret and the salts deal the record's %(count)s hand, tile for tile.",
      "The secret and the salts deal all the record's %(count)s hands, tile for tile.",
      count,
    ),
    commitment: gettext("It is the commitment that this browser saw before the first deal."),
    salt: gettext("The salt that this browser made went into the shuffle."),
    dealt: gettext(
      "In every hand, the rack and the indicator that you saw are the ones that the shuffle gives.",
    ),
    drawn: count
      ? ngettext(
          "The %(count)s tile that this browser saw you draw came from its place in the stock.",
          "The %(count)s tiles that this browser saw you draw came from their places in the stock.",
          count,
        )
      : gettext("This browser saw you draw no tile, so there was none to compare."),
  }[check];
}

/** @param {Finding} finding */
function failedText({ check, cause }) {
  if (cause === "no_deal") return gettext("The record holds no secret, so its deal cannot be proven.");
  return {
    secret: gettext("The published secret does not hash to the record's commitment."),
    shuffle: gettext("The tiles that the record gives for hand %(hand)s are not what the secret deals."),
    commitment: gettext("The secret is not the one behind the commitment that this browser saw."),
    salt: gettext("The shuffle did not use your salt."),
    dealt: gettext("In hand %(hand)s, the rack or the indicator that you saw is not what the shuffle gives."),
    drawn: gettext("In hand %(hand)s, a tile that you drew was not the next in the stock."),
  }[check];
}

/** @param {Finding} finding */
function uncheckedText({ check, cause, count = 0 }) {
  if (check === "commitment") {
    return cause === "late"
      ? gettext("The commitment agrees, but this browser first saw it after the deal.")
      : gettext(
          "This browser did not see the commitment: the match was played elsewhere, or its storage was cleared.",
        );
  }
  if (check === "salt") {
    return cause === "late"
      ? gettext(
          "The table did not acknowledge a salt of yours before the first deal, so you had no part in the shuffle.",
        )
      : gettext("No salt in this shuffle was made by this browser.");
  }
  if (check === "drawn") return gettext("This browser saw none of the tiles that were drawn.");
  if (cause !== "partly") return gettext("This browser saw none of the racks as they were dealt.");
  return ngettext(
    "Your rack agrees in the %(count)s hand whose deal this browser saw. It missed the rest.",
    "Your rack agrees in the %(count)s hands whose deals this browser saw. It missed the rest.",
    count,
  );
}
