/** The bar along the top, and the page's title. */
/** @import { State } from "../../js/protocol.js" */
/** @import { Screen } from "../screen.js" */

import { find, make, paint, setText } from "../../js/dom.js";
import { fill, formatNumber, gettext } from "../../js/i18n.js";
import { handText } from "./scoring.js";

const pageTitle = document.title;

/** @param {Screen} screen */
export function renderHeader({ store }) {
  const { state, game } = store;
  if (!state) return;
  const facts = factsOf(state, store);
  paint(find("#facts"), facts, () => facts.map((fact) => make("span", {}, fact)));
  setText(find("#commitment"), `${state.table.commitment.slice(0, 4)}…`);
  find("#scores").hidden = !game && !state.running;
  find("#leave-after").hidden = !state.running || !game || store.isWatching;
  find("#leave-after").ariaPressed = String(Boolean(state.running?.leaving));
  const title = store.isMyTurn ? [gettext("Your turn"), pageTitle].join(" · ") : pageTitle;
  if (document.title !== title) document.title = title;
}

/**
 * @param {State} state
 * @param {Screen["store"]} store
 */
function factsOf({ table, game, you, running }, store) {
  const facts = [];
  if (running && game) facts.push(fill(gettext("hand %(hand)s"), { hand: store.handNumber }));
  else if (game) facts.push(handText(game.hand, game.rules));
  if (table.tier && table.stake) facts.push(`${table.tier} ${formatNumber(table.stake)}`);
  if (table.cap_at && !table.paused && game && game.phase !== "over") {
    const minutes = Math.ceil((table.cap_at - store.now()) / 60_000);
    facts.push(minutes > 0 ? fill(gettext("%(minutes)s min left"), { minutes }) : gettext("last hand"));
  }
  if (you.seat === null) facts.push(gettext("watching"));
  if (table.event) facts.push(table.event.name);
  return facts;
}
