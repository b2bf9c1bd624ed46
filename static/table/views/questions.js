/** What the table asks before it acts. */
/** @import { End, State, TableMeld, Tile } from "../protocol.js" */
import { fill, gettext } from "../../js/i18n.js";
import { findDialog } from "./dialog.js";
import { button, find, make } from "./dom.js";
import { tileElement, tileRow } from "./tile.js";

const dialog = findDialog("#question");
let isAboutTurn = false;

/**
 * @template {string} T
 * @param {string} title
 * @param {(Node | string)[]} body
 * @param {{ value: T, label: string, look?: string }[]} choices
 * @returns {Promise<T | null>} null if the player backs out
 */
function ask(title, body, choices, aboutTurn = true) {
  isAboutTurn = aboutTurn;
  find("h2", dialog).textContent = title;
  find(".question-body", dialog).replaceChildren(...body);
  return new Promise((answer) => {
    /** @param {T | null} value */
    const choose = (value) => () => {
      answer(value);
      dialog.close();
    };
    find(".buttons", dialog).replaceChildren(
      button(gettext("Cancel"), choose(null)),
      ...choices.map(({ value, label, look }) => button(label, choose(value), look)),
    );
    dialog.onclose = () => dialog.open || answer(null);
    dialog.showModal();
  });
}

/** The turn is over, so a question about it no longer stands. */
export function withdrawQuestion() {
  if (isAboutTurn && dialog.open) dialog.close();
}

/**
 * @param {Tile} tile
 * @param {Tile} okey
 * @param {boolean} costs
 */
export function askDiscard(tile, okey, costs) {
  const title = tile === okey ? gettext("Discard the okey?") : gettext("Discard a playable tile?");
  let why = gettext("It is wild, and the next player can take it.");
  if (costs && tile === okey) why = gettext("Discarding an okey costs you 101 points.");
  else if (costs) why = gettext("It fits a meld on the table, so discarding it costs you 101 points.");
  const label = costs ? gettext("Discard for +101") : gettext("Discard");
  return ask(
    title,
    [tileElement(tile, okey), make("p", {}, why)],
    [{ value: "discard", label, look: ".danger" }],
  );
}

/**
 * @param {Tile} tile
 * @param {Tile} okey
 */
export function askFinish(tile, okey) {
  return ask(
    gettext("This tile finishes the hand"),
    [tileElement(tile, okey), make("p", {}, gettext("All your other tiles are complete."))],
    [
      { value: "discard", label: gettext("Discard and play on") },
      { value: "finish", label: gettext("Finish"), look: ".primary" },
    ],
  );
}

/**
 * @param {TableMeld} run
 * @returns {Promise<End | null>}
 */
export function askEnd(run) {
  const faces = run.tiles.map((tile, index) => run.stands_for[index]?.[0] ?? tile);
  return ask(
    gettext("Which end does the okey go on?"),
    [tileRow(faces)],
    [
      { value: "low", label: gettext("Low end"), look: ".primary" },
      { value: "high", label: gettext("High end"), look: ".primary" },
    ],
  );
}

/** @param {State["table"]} table */
export function askLeave({ kind, status, stake }) {
  const leave = { value: /** @type {const} */ ("leave"), label: gettext("Leave"), look: ".danger" };
  const keep = {
    value: /** @type {const} */ ("keep"),
    label: gettext("Keep it for later"),
    look: ".primary",
  };
  let lines = [gettext("A bot will play your seat, and you cannot come back.")];
  if (stake) lines.push(fill(gettext("You lose your stake of %(stake)s chips."), { stake }));
  if (status === "waiting" && kind !== "tournament")
    lines = [gettext("Nothing has been dealt, so leaving costs you nothing.")];
  if (kind === "computer")
    lines = [gettext("This game can wait for you. If you leave it, you cannot come back.")];
  /** @type {(typeof leave | typeof keep)[]} */
  const choices = kind === "computer" ? [leave, keep] : [leave];
  return ask(gettext("Leave the table?"), [make("p", {}, lines.join(" "))], choices, false);
}
