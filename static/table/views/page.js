/** Drawing the whole screen. Each view leaves alone whatever has not changed, so this is cheap to repeat. */
/** @import { Screen } from "../screen.js" */

import { setClasses } from "../../js/dom.js";
import { onFelt } from "../felt.js";
import { renderActions } from "./actions.js";
import { renderBanner } from "./banner.js";
import { renderBoard } from "./board.js";
import { renderCentre } from "./centre.js";
import { renderClock } from "./clock.js";
import { renderCloseUp } from "./close-up.js";
import { renderHeader } from "./header.js";
import { renderHint } from "./hint.js";
import { renderHistory } from "./history.js";
import { renderPiles } from "./piles.js";
import { withdrawQuestion } from "./questions.js";
import { renderRack } from "./rack.js";
import { renderResult } from "./result.js";
import { renderRules } from "./rules.js";
import { renderSeats } from "./seats.js";
import { renderSheet } from "./sheet.js";
import { renderTally } from "./tally.js";
import { renderWaiting } from "./waiting.js";

/** These show the player's own table. */
const OWN = [renderHeader, renderBanner, renderWaiting, renderRack, renderActions];
const ON_FELT = [renderSeats, renderPiles, renderCentre, renderBoard, renderHistory, renderCloseUp];
const OVER_FELT = [renderHint, renderResult, renderSheet, renderTally, renderRules, renderClock];

/** @param {Screen} screen */
export function renderPage(screen) {
  const { state, link, pending, isMyTurn, isWatching } = screen.store;
  const felt = onFelt(screen);
  const { game } = felt.store;
  const { body } = document;
  setClasses(body, {
    dealt: game,
    queued: felt !== screen,
    watching: isWatching || screen.config.is_watching,
    "open-game": game?.rules.open,
    "my-turn": isMyTurn,
    busy: pending,
  });
  body.dataset.link = link;
  if (state) body.dataset.version = String(state.version);
  if (!isMyTurn) withdrawQuestion();
  for (const render of OWN) render(screen);
  for (const render of ON_FELT) render(felt);
  for (const render of OVER_FELT) render(screen);
}
