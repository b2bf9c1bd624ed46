/** Playing by taps: lift a tile, then tap where it goes. These are clicks, so they serve keyboards too. */
/** @import { Screen, Target } from "../screen.js" */

import { find } from "../../js/dom.js";
import { onFelt } from "../felt.js";
import { slotOf } from "../rack/layout.js";
import { openCloseUp } from "../views/close-up.js";
import { openHistory } from "../views/history.js";
import { toast } from "../views/toast.js";
import { deliver } from "./targets.js";

/** @param {Screen} screen */
export function listenForTaps(screen) {
  const { store, rack, play } = screen;

  /**
   * @param {Target} target
   * @returns {boolean} whether there was a lifted tile to send there
   */
  const send = (target) => {
    const piece = rack.lifted;
    if (piece) deliver(screen, { from: "rack", piece }, target);
    return piece !== null;
  };

  /** @type {Record<string, (element: HTMLElement, event: MouseEvent) => unknown>} */
  const taps = {
    "[data-piece]": (element, event) => {
      const id = Number(element.dataset.piece);
      const isByKey = event.detail === 0;
      if (id === rack.liftedId) rack.lift(null);
      else if (isByKey || !send({ to: "rack", spot: { slot: slotOf(rack.layout, id) } })) rack.lift(id);
    },
    "[data-slot]": (element) => send({ to: "rack", spot: { slot: Number(element.dataset.slot) } }),
    "[data-meld]": (element) =>
      send({ to: "meld", meld: Number(element.dataset.meld), element }) || openCloseUp(onFelt(screen)),
    "#board": () => (rack.lifted ? rack.lift(null) : openCloseUp(onFelt(screen))),
    "#stock": () => play.draw(),
    "#indicator": (element) => send({ to: "indicator", element }) || toast(element.title),
    '.pile[data-place="you"] .stack': (element) =>
      send({ to: "discard", element }) ||
      (store.game?.legal.discard ? play.discard(null) : openHistory(onFelt(screen))),
    '.pile[data-place="left"] .stack': (element) => {
      if (store.game?.legal.put_back && rack.lifted?.tile === store.game.owed)
        send({ to: "put_back", element });
      else if (store.isMyTurn && !store.game?.drawn) play.take();
      else openHistory(onFelt(screen));
    },
    ".pile button": () => openHistory(onFelt(screen)),
    ".felt": () => rack.lift(null),
  };

  find("#table").addEventListener("click", (event) => {
    for (const [selector, tap] of Object.entries(taps)) {
      const element = event.target instanceof Element && event.target.closest(selector);
      if (element instanceof HTMLElement) return void tap(element, event);
    }
  });
  find("#rack").addEventListener("contextmenu", (event) => {
    event.preventDefault();
    const element = event.target instanceof Element ? event.target.closest(".wild") : null;
    const piece = rack.piece(Number(element?.getAttribute("data-piece")));
    if (piece && !screen.held) rack.flip([piece]);
  });
}
