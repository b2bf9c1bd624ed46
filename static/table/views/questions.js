/** What the table asks before it acts. */
/** @import { Client } from "../net/client.js" */
/** @import { Cost, End, Policy, State, TableMeld, Tile } from "../../js/protocol.js" */

import { button, find, make } from "../../js/dom.js";
import { fill, formatNumber, gettext } from "../../js/i18n.js";
import { tileElement, tileRow } from "../../js/tile.js";
import { findDialog } from "./dialog.js";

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
 * @typedef {object} Feed what a discard costs if the next player opens with it
 * @property {string} name the next player's
 * @property {[number, number]} risk after an opening with runs and sets, and after one with pairs
 */

/** @param {Feed} feed */
function feedText({ name, risk: [points, pairs] }) {
  const text = gettext("If %(name)s takes this tile and opens, you pay %(points)s, or %(pairs)s for pairs.");
  return fill(text, { name, points, pairs });
}

/**
 * @param {Tile} tile
 * @param {Tile} okey
 * @param {boolean} costs
 * @param {Feed} [feed]
 */
export function askDiscard(tile, okey, costs, feed) {
  const title = tile === okey ? gettext("Discard the okey?") : gettext("Discard a playable tile?");
  let why = gettext("It is wild, and the next player can take it.");
  if (costs && tile === okey) why = gettext("Discarding an okey costs you 101 points.");
  else if (costs) why = gettext("It fits a meld on the table, so discarding it costs you 101 points.");
  const label = costs ? gettext("Discard for +101") : gettext("Discard");
  return ask(
    title,
    [tileElement(tile, okey), make("p", {}, feed ? `${why} ${feedText(feed)}` : why)],
    [{ value: "discard", label, look: ".danger" }],
  );
}

/**
 * @param {Tile} tile
 * @param {Tile} okey
 * @param {Feed} feed
 */
export function askFeed(tile, okey, feed) {
  const later = gettext("You are asked only this once. From now on, your pile shows each tile's risk.");
  return ask(
    gettext("This discard could cost you"),
    [tileElement(tile, okey), make("p", {}, feedText(feed), " ", later)],
    [{ value: "discard", label: gettext("Discard anyway"), look: ".primary" }],
  );
}

/**
 * @param {Tile} tile
 * @param {Tile} okey
 * @param {number} points
 */
export function askPutBack(tile, okey, points) {
  const why = gettext("At this table, putting a taken tile back costs you %(points)s points.");
  return ask(
    gettext("Put the tile back?"),
    [tileElement(tile, okey), make("p", {}, fill(why, { points }))],
    [{ value: "put_back", label: fill(gettext("Put back for +%(points)s"), { points }), look: ".danger" }],
  );
}

/**
 * @param {Tile} okey
 * @param {number} points
 */
export function askOkeyDown(okey, points) {
  const why = gettext("If an opponent swaps it out, you pay %(points)s.");
  return ask(
    gettext("Put the okey on the table?"),
    [tileElement(okey, okey), make("p", {}, fill(why, { points }))],
    [{ value: "down", label: gettext("Put it down"), look: ".primary" }],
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

/**
 * @param {State["table"]} table
 * @param {Policy} policy
 * @param {Client} client
 */
export async function askLeave(table, policy, client) {
  const leave = { value: /** @type {const} */ ("leave"), label: gettext("Leave"), look: ".danger" };
  const keep = {
    value: /** @type {const} */ ("keep"),
    label: gettext("Keep it for later"),
    look: ".primary",
  };
  const counts = policy.is_rated && table.status === "playing";
  const answer = counts ? await client.ask({ type: "cost" }) : null;
  const lines = costOfLeaving(table, policy, answer?.type === "cost" ? answer : null);
  /** @type {{ value: "leave" | "keep" | "after", label: string, look: string }[]} */
  const choices = policy.is_timed ? [leave] : [leave, keep];
  if (counts && policy.is_running)
    choices.push({ value: "after", label: gettext("Leave after this hand"), look: ".primary" });
  const body = [make("p", {}, lines.filter(Boolean).join(" "))];
  return ask(gettext("Leave the table?"), body, choices, false);
}

/**
 * @param {State["table"]} table
 * @param {Policy} policy
 * @param {Cost | null} cost the server's figures, unless it could not be asked
 */
function costOfLeaving({ status, stake }, policy, cost) {
  const forGood = gettext("A bot will play your seat, and you cannot come back.");
  if (!policy.is_timed)
    return [gettext("This game can wait for you. If you leave it, you cannot come back.")];
  if (policy.is_arranged)
    return [forGood, gettext("You forfeit this match and drop out of the tournament, as does a partner.")];
  if (status === "waiting") return [gettext("Nothing has been dealt, so leaving costs you nothing.")];
  if (!policy.is_rated) return [forGood];
  const rated = cost
    ? fill(gettext("You get no SP and are rated last, which costs about %(points)s rating points."), {
        points: formatNumber(Math.abs(cost.rating)),
      })
    : gettext("You get no SP and are rated last.");
  return [
    forGood,
    stake > 0 && fill(gettext("You lose your stake of %(stake)s chips."), { stake: formatNumber(stake) }),
    rated,
    cost?.league &&
      (policy.is_running
        ? gettext("In your league, it still counts as one of the week's hands.")
        : gettext("In your league, it still counts as one of the week's matches.")),
    cost &&
      cost.wait > 0 &&
      fill(gettext("You must then wait %(wait)s minutes to sit with people again."), { wait: cost.wait }),
  ];
}
