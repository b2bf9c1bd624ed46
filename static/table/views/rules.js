/** The rules in force at this table. */
/** @import { State, View } from "../../js/protocol.js" */
/** @import { Scene } from "../screen.js" */

import { find, make, paint } from "../../js/dom.js";
import { fill, formatNumber, gettext } from "../../js/i18n.js";
import { tileElement, tileName } from "../../js/tile.js";
import { findDialog } from "./dialog.js";

const dialog = findDialog("#rules-in-force");
/**
 * @typedef {{ label: string, line: string, off: Wording | null }} Wording
 * @type {{ options: Record<string, Wording>, clock: Wording }}
 */
const WORDS = JSON.parse(find("#option-labels").textContent ?? "");

/**
 * Each of these options as a label, a value and a line of explanation.
 * @param {Record<string, unknown>} rules
 */
function inWords(rules) {
  return Object.entries(WORDS.options)
    .filter(([name]) => name in rules)
    .map(([name, { label, line, off }]) => {
      const setting = rules[name];
      if (!setting) return [label, gettext("off"), off?.line ?? line];
      return [label, typeof setting === "number" ? formatNumber(setting) : gettext("on"), line];
    });
}

/**
 * A switch that is on needs no value. That a running table's match is one hand long is no rule to a player.
 * @param {State} state
 */
function differences({ table: { rules, turn_seconds }, running }) {
  const { clock } = WORDS;
  return [
    ...inWords(running ? {} : rules),
    ...(turn_seconds ? [[clock.label, formatNumber(turn_seconds), clock.line]] : []),
  ].map(([label, value, line]) => ({ term: value === gettext("on") ? [label] : [label, value], line }));
}

/** @param {State["table"]} table */
function stakeOf({ stake }) {
  return stake ? [[gettext("Stake"), fill(gettext("%(stake)s chips"), { stake })]] : [];
}

/**
 * The table's stake and what differs from the usual, each as a label and any value.
 * @param {State} state
 */
export function termsOf(state) {
  return [...stakeOf(state.table), ...differences(state).map(({ term }) => term)];
}

/** @param {Scene} screen */
export function openRules(screen) {
  dialog.showModal();
  renderRules(screen);
}

/** @param {Scene} screen */
export function renderRules({ store }) {
  const { state, game } = store;
  if (!state || !dialog.open) return;
  const { table } = state;
  const unchanged = Object.entries(game?.rules ?? {}).filter(([name]) => !(name in table.rules));
  const terms = [...stakeOf(table), ...inWords(Object.fromEntries(unchanged))];
  const [changed, lines] = [differences(state), game ? outline(game) : []];
  paint(find(".dialog-body", dialog), [changed, terms, lines, game?.indicator], () => [
    changed.length
      ? make(
          "ul.differences",
          { "aria-label": gettext("What differs from the usual") },
          ...changed.map(({ term, line }) =>
            make("li", {}, make("strong", {}, term.join(": ")), make("span", {}, line)),
          ),
        )
      : make("p", {}, gettext("The usual rules, with nothing changed.")),
    game &&
      make(
        "p.okey-now",
        {},
        make("span.tiles", { "aria-hidden": "true" }, tileElement(game.okey, game.okey)),
        fill(gettext("The indicator is %(indicator)s, so the okey is %(okey)s."), {
          indicator: tileName(game.indicator),
          okey: tileName(game.okey),
        }),
      ),
    game && make("ul.tips", {}, ...lines.map((line) => make("li", {}, line))),
    make(
      "dl.terms",
      {},
      ...terms.map(([label, value]) => make("div", {}, make("dt", {}, label), make("dd", {}, value))),
    ),
  ]);
}

/** @param {View} game */
function outline({ rules, bar, bowl }) {
  const tiles = { count: rules.rack_size };
  return [
    rules.open
      ? fill(gettext("You are dealt %(count)s tiles. Open, lay them all, and discard the last."), tiles)
      : fill(gettext("Finish when %(count)s tiles lie in runs and sets, with one left to discard."), tiles),
    bar && fill(gettext("An opening now needs %(points)s points or %(pairs)s pairs."), bar),
    rules.teams && gettext("The player across from you is your partner, and you share one total."),
    bowl !== null &&
      gettext("Showing the indicator takes half of the bowl. Finishing with the okey takes it all."),
    rules.lowest_wins ? gettext("The lowest total wins.") : gettext("The highest total wins."),
  ].filter((line) => typeof line === "string");
}
