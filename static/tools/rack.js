/** The rack checker. Taps write into the form's two text fields, and the rack is drawn from those. */
/** @import { Tile } from "../js/protocol.js" */
import { setQuery } from "../js/address.js";
import { find, make } from "../js/dom.js";
import { fill, gettext } from "../js/i18n.js";
import { tileBack, tileElement, tileName } from "../js/tile.js";
import { FALSE_JOKER, okeyUnder } from "../js/tiles.js";
import { answersIn, ask, part } from "./asking.js";

const PAUSE_MS = 250;
/** A rack without its drawn tile has an answer too, but the keys must not move while that tile is being tapped. */
const LAST_TILE_MS = 1500;
const COPIES = 2;

const form = /** @type {HTMLFormElement} */ (part("checker"));
const tilesField = /** @type {HTMLInputElement} */ (part("id_tiles"));
const indicatorField = /** @type {HTMLInputElement} */ (part("id_indicator"));
const most = () => Number(part("house-rules").dataset.size) + 1;
const known = new Set([...part("keys").querySelectorAll("button")].map((key) => key.value));
/** A page that was kept for use with no connection is blank, whatever its address asks. */
const isBlank = !part("house-rules").dataset.game;
const asked = new URLSearchParams(location.search);
for (const field of isBlank
  ? [tilesField, indicatorField, /** @type {HTMLSelectElement} */ (part("id_preset"))]
  : [])
  field.value = asked.get(field.name) ?? field.value;
let choosingIndicator = !indicatorField.value;
let pause = 0;
let revealing = 0;

/** @param {HTMLInputElement} field */
const wordsIn = (field) => /** @type {Tile[]} */ (field.value.toUpperCase().match(/[^\s,]+/g) ?? []);

function draw(refusal = "") {
  const [indicator] = wordsIn(indicatorField);
  const held = wordsIn(tilesField);
  const okey = known.has(indicator) ? okeyUnder(indicator) : undefined;
  part("indicator").ariaPressed = String(choosingIndicator);
  part("indicator").lastElementChild?.replaceWith(known.has(indicator) ? tileElement(indicator) : tileBack());
  part("rack").replaceChildren(
    ...held.map((tile, place) => {
      const label = fill(gettext("Take off %(tile)s"), {
        tile: known.has(tile) ? tileName(tile, okey) : tile,
      });
      const face = known.has(tile) ? tileElement(tile, okey) : tileBack();
      return make("button", { type: "button", value: String(place), "aria-label": label }, face);
    }),
  );
  const count = fill(gettext("Tiles: %(count)s. Tap one on the rack to take it off."), {
    count: held.length,
  });
  const next = held.length ? count : gettext("Now tap each of your tiles.");
  part("prompt").textContent = refusal || (choosingIndicator ? gettext("Tap the indicator below.") : next);
  part("prompt").classList.toggle("refused", Boolean(refusal));
}

function question() {
  const answers = answersIn(form);
  answers.delete("colour");
  return answers;
}

/** @param {() => void} [onAnswer] */
async function check(onAnswer, answers = question()) {
  setQuery(`?${answers}`);
  const fresh = await ask(form, answers, () => check(onAnswer));
  if (!fresh) return;
  // Another game has other house rules and another rack.
  const rules = find("#house-rules", fresh);
  if (rules.dataset.game === part("house-rules").dataset.game) rules.remove();
  else part("house-rules").replaceWith(rules);
  part("verdict").replaceChildren(fresh);
  part("verdict").ariaBusy = "false";
  part("spoken").textContent = part("verdict").querySelector("h2")?.textContent ?? "";
  onAnswer?.();
}

/** On a phone the answer lies below the keys. */
function reveal() {
  part("verdict").scrollIntoView({ block: "nearest" });
}

function revealOnceEntered() {
  const lacking = most() - wordsIn(tilesField).length;
  if (lacking <= 1 && indicatorField.value) revealing = setTimeout(reveal, lacking > 0 ? LAST_TILE_MS : 0);
}

/** @param {() => void} [onAnswer] */
function changed(onAnswer) {
  draw();
  part("verdict").ariaBusy = "true";
  clearTimeout(pause);
  clearTimeout(revealing);
  pause = setTimeout(() => check(onAnswer), PAUSE_MS);
}

/** @param {Tile} tile */
function whyNot(tile) {
  const held = wordsIn(tilesField);
  const seen = choosingIndicator ? held : [...held, ...wordsIn(indicatorField)];
  if (choosingIndicator && tile === FALSE_JOKER) return gettext("A false joker is never the indicator.");
  if (seen.filter((each) => each === tile).length >= COPIES) {
    return gettext("There are only two of each tile, the indicator included.");
  }
  return !choosingIndicator && held.length >= most()
    ? gettext("The rack is full. Take a tile off first.")
    : "";
}

/** @param {Event} event */
const pressed = ({ target }) => (target instanceof Element ? target.closest("button") : null);

part("keys").addEventListener("click", (event) => {
  const tile = /** @type {Tile | undefined} */ (pressed(event)?.value);
  if (!tile) return;
  const refusal = whyNot(tile);
  if (refusal) return draw(refusal);
  if (choosingIndicator) indicatorField.value = tile;
  else tilesField.value = [...wordsIn(tilesField), tile].join(" ");
  choosingIndicator = false;
  changed(revealOnceEntered);
});

part("rack").addEventListener("click", (event) => {
  const button = pressed(event);
  if (!button) return;
  const place = Number(button.value);
  tilesField.value = wordsIn(tilesField).toSpliced(place, 1).join(" ");
  changed();
  const left = part("rack").querySelectorAll("button");
  (left[Math.min(place, left.length - 1)] ?? part("indicator")).focus({ preventScroll: true });
});

part("indicator").addEventListener("click", () => {
  choosingIndicator = !choosingIndicator || !indicatorField.value;
  draw();
});

part("clear").addEventListener("click", () => {
  tilesField.value = "";
  indicatorField.value = "";
  choosingIndicator = true;
  changed();
});

form.addEventListener("input", ({ target }) => {
  const name = target instanceof Element ? target.getAttribute("name") : null;
  if (name === "colour") return;
  if (name === "indicator") choosingIndicator = !indicatorField.value;
  changed();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  clearTimeout(pause);
  check(reveal);
});

form.addEventListener("pointerdown", () => clearTimeout(revealing));

draw();
if (isBlank) check(revealOnceEntered, asked);
else revealOnceEntered();
