// Keeps the lobby's picker true to what is chosen, and to where people are.
/** @import { Choice, Pool } from "./company.js" */

import { find, make, paint, setText } from "../js/dom.js";
import { fits, nearest, peopleAt, readPools } from "./company.js";

const DAY_MS = 86_400_000;

const form = find("#play");
const crowd = find("#crowd");
const words = find("#company").dataset;
const pointer = find("#company-near");
/** @param {string} name */
const radios = (name) => [...form.querySelectorAll("input")].filter((input) => input.name === name);
const inputs = { preset: radios("preset"), length: radios("length"), tier: radios("tier") };

/** The length to go back to after a game that has whole matches only. */
let wishedLength = find(".picker-lengths").dataset.wished;
/** @type {Pool | undefined} */
let near;

/** @param {HTMLInputElement} [input] a tier's value also holds its stake */
const slugOf = (input) => input?.value.split(":")[0] ?? "";

/**
 * @param {keyof Choice} name
 * @param {string} slug
 */
const inputFor = (name, slug) => inputs[name].find((input) => slugOf(input) === slug);

/** @param {keyof Choice} name */
const chosen = (name) => slugOf(inputs[name].find((input) => input.checked));

/** @param {HTMLInputElement} [input] */
const nameOf = (input) => input?.parentElement?.querySelector("strong")?.textContent;

/** @param {number} people */
const inWords = (people) => (people === 1 ? words.one : words.many?.replace("#", String(people))) ?? "";

/** @param {Choice} choice */
function isOpen({ tier, length }) {
  const label = inputFor("tier", tier)?.parentElement;
  return !tier || Boolean(label?.querySelector(`[data-if-length="${length}"]:not(.shut)`));
}

function offerLengths() {
  const runs = inputFor("preset", chosen("preset"))?.hasAttribute("data-runs");
  for (const input of inputs.length) {
    input.disabled = input.value === "hand" && !runs;
    input.checked = input.value === (runs ? wishedLength : "match");
  }
}

/**
 * @param {Pool[]} pools
 * @param {Choice} choice
 */
function showCounts(pools, { preset, length }) {
  const within = { preset: {}, length: { preset }, tier: { preset, length } };
  for (const name of /** @type {const} */ (["preset", "length", "tier"])) {
    for (const input of inputs[name]) {
      const people = peopleAt(pools, { ...within[name], [name]: slugOf(input) });
      paint(find(".people-count", input.parentElement ?? form), people, () => [
        people > 0 && make("span", { "aria-hidden": "true" }, String(people)),
        people > 0 && make("span.visually-hidden", {}, inWords(people)),
      ]);
    }
  }
}

/**
 * @param {Pool[]} pools
 * @param {Choice} choice
 */
function showCompany(pools, choice) {
  const here = pools.find((pool) => fits(pool, choice))?.toMeet ?? 0;
  const familyOf = (/** @type {string} */ preset) => inputFor("preset", preset)?.dataset.family;
  near = here ? undefined : nearest(pools.filter(isOpen), choice, inputs.tier.map(slugOf), familyOf);
  find("#company-here").hidden = !here;
  find("#company-none").hidden = Boolean(here || near);
  pointer.hidden = !near;
  setText(find("#company-here strong"), inWords(here));
  if (!near) return;
  const changes = [
    nameOf(inputFor("preset", near.preset)),
    near.length !== choice.length && nameOf(inputFor("length", near.length)),
    nameOf(inputFor("tier", near.tier)),
    inWords(near.toMeet),
  ];
  setText(find("strong", pointer), changes.filter(Boolean).join(" · "));
}

function show() {
  offerLengths();
  const choice = { preset: chosen("preset"), length: chosen("length"), tier: chosen("tier") };
  for (const element of form.querySelectorAll("[data-if-preset], [data-if-length], [data-if-tier]")) {
    const { ifPreset: preset, ifLength: length, ifTier: tier } = /** @type {HTMLElement} */ (element).dataset;
    element.toggleAttribute("hidden", !fits(choice, { preset, length, tier }));
  }
  find("#play-now").toggleAttribute("disabled", !isOpen(choice));
  const pools = readPools(find("data", crowd).getAttribute("value") ?? "");
  showCounts(pools, choice);
  showCompany(pools, choice);
}

/** The server writes a time in the site's zone. */
function localiseTimes() {
  for (const time of document.querySelectorAll("time")) {
    const moment = new Date(time.dateTime);
    /** @type {Intl.DateTimeFormatOptions} */
    const day =
      Number(moment) - Date.now() < 6 * DAY_MS ? { weekday: "short" } : { day: "numeric", month: "short" };
    const hour = /** @type {const} */ ({ hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
    time.textContent = moment.toLocaleString(document.documentElement.lang, { ...day, ...hour });
  }
}

form.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement && target.name === "length") wishedLength = target.value;
  show();
});
pointer.addEventListener("click", () => {
  if (!near) return;
  const { preset, tier, length } = near;
  wishedLength = length;
  for (const input of [inputFor("preset", preset), inputFor("tier", tier)]) if (input) input.checked = true;
  show();
  find("#play-now").focus();
});
new MutationObserver(show).observe(crowd, { childList: true });
// Going back, a browser puts the form as it was left, with no event.
addEventListener("pageshow", show);
show();
localiseTimes();
