/** A result's page: the review in words, sharing, and the check of the deal once its secret is out. */
/** @import { Move } from "../js/protocol.js" */
/** @import { Moment, ResultConfig, Review } from "./daily.js" */

import { checkDeal } from "../fair/checks.js";
import { sentence } from "../fair/wording.js";
import { find, make } from "../js/dom.js";
import { fill, gettext } from "../js/i18n.js";
import { tableMemory } from "../js/memory.js";
import { tileRow } from "../js/tile.js";
import { betterText, reasonFor, titleOf } from "../replay/wording.js";
import { moveText, tilesOf } from "../table/views/advice.js";

/** @type {ResultConfig} */
const config = JSON.parse(find("#config").textContent ?? "");

/**
 * @param {Moment} moment
 * @param {string} title
 * @param {Move[]} advised their tiles are lifted on the rack
 * @param {Node[]} words
 */
function momentCard({ move, turn, okey, rack }, title, advised, words) {
  const rows = [...rack.groups, rack.rest].map((tiles) => tileRow(tiles, okey));
  const tiles = make("div.daily-rack", { role: "group", "aria-label": gettext("Your rack") }, ...rows);
  for (const tile of advised.filter((each) => "tile" in each).flatMap(tilesOf))
    [...tiles.querySelectorAll(`[data-tile="${tile}"]:not(.lifted)`)].at(-1)?.classList.add("lifted");
  const link = config.replay && `${config.replay}?hand=0&move=${move}`;
  return make(
    "li",
    {},
    make("h3", {}, make("span.badge", {}, fill(gettext("Turn %(turn)s"), { turn })), " ", title),
    tiles,
    ...words,
    link && make("a", { href: link }, gettext("See it in the replay")),
  );
}

/** @param {Review["parting"]} parting */
function partingCard(parting) {
  if (!parting)
    return make("li", {}, make("h3", {}, gettext("Hard would have played every turn as you did.")));
  /** @param {Move[]} moves */
  const told = (moves) => ({ moves: moves.map((move) => moveText(move, parting.okey)).join(" ") });
  return momentCard(parting, gettext("Here Hard first plays otherwise"), parting.hard, [
    make("p", {}, fill(gettext("You: %(moves)s"), told(parting.played))),
    make("p.daily-advice", {}, fill(gettext("Hard: %(moves)s"), told(parting.hard))),
  ]);
}

/** @param {Review} review */
function showReview({ parting, findings }) {
  const cards = findings.map((finding) =>
    momentCard(finding, titleOf(finding), finding.better, [
      make("p", {}, reasonFor(finding)),
      make("p.daily-advice", {}, betterText(finding)),
    ]),
  );
  const praise = gettext("Nothing to improve: no missed chance, needless penalty or weaker discard.");
  find("#moments").append(partingCard(parting), ...(cards.length ? cards : [make("li", {}, praise)]));
}

async function share() {
  const field = /** @type {HTMLTextAreaElement} */ (find("#share-text"));
  find("#sharing").hidden = false;
  try {
    if (navigator.share) return await navigator.share({ text: field.value });
    await navigator.clipboard.writeText(field.value);
    find("#sharing label").textContent = gettext("Copied. It gives no tile away.");
  } catch {
    field.select();
  }
}

/**
 * The deal is chosen, and has no salts, so this shows only what it can: that the deal never changed.
 * @param {string} address of the record
 */
async function showChecks(address) {
  const response = await fetch(address).catch(() => null);
  if (!response?.ok) return;
  const { findings } = await checkDeal(await response.json(), tableMemory(config.id, "witness").read());
  for (const finding of findings.filter(({ check }) => check !== "salt")) {
    const agrees = finding.check === "commitment" && finding.cause === "late";
    const text = agrees
      ? gettext("It is the commitment that this browser saw as you played.")
      : sentence(finding);
    const facts = { "data-check": finding.check, "data-verdict": agrees ? "passed" : finding.verdict };
    find("#findings").append(make("li", facts, make("span.mark"), text));
  }
}

showReview(config.review);
document.querySelector("#share")?.addEventListener("click", share);
// A browser computes hashes only over HTTPS.
if (config.record && crypto.subtle) showChecks(config.record);
