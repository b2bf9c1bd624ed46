/** Playing by keyboard. The arrows walk the rack, or carry the lifted tile along it. */
/** @import { Screen } from "../screen.js" */

import { find } from "../../js/dom.js";
import { fill, gettext } from "../../js/i18n.js";
import { onFelt } from "../felt.js";
import { slotOf } from "../rack/layout.js";
import { openCloseUp } from "../views/close-up.js";
import { openHistory } from "../views/history.js";
import { announce } from "../views/live-region.js";
import { newestPiece, pieceElement } from "../views/rack.js";
import { toast } from "../views/toast.js";
import { keyOf } from "./keys.js";

/** @type {Record<string, string | undefined>} Keys that press a button, if it is there to press. */
const BUTTONS = {
  r: "#sort-runs",
  p: "#sort-pairs",
  u: "#undo",
  v: "#flip",
  g: "#show",
  o: "#lay-melds",
  c: "#lay-pairs",
  a: "#add-all",
  b: "#put-back",
  i: "#hint",
  z: "#take-back",
  s: "#scores",
  n: "#rules",
  m: "#mute",
  q: "#leave-after",
  "?": "#open-help",
};

const SPECTATOR_KEYS = ["s", "h", "l", "n", "m"];

/** @param {Screen} screen */
export function listenForKeys(screen) {
  const { rack, play } = screen;
  const focused = () => rack.piece(Number(document.activeElement?.getAttribute("data-piece")));

  /** @type {Record<string, (() => unknown) | undefined>} */
  const keys = {
    d: async () => (await play.draw()) && focusNewest(),
    t: async () => (await play.take()) && focusNewest(),
    x: () => play.discard(rack.lifted ?? focused()),
    f: () => play.finish(play.finisher ?? rack.lifted ?? focused()),
    h: () => openHistory(onFelt(screen)),
    l: () => openCloseUp(onFelt(screen)),
    e: goToMeld,
    escape: () => rack.lift(null),
    arrowleft: () => step(-1),
    arrowright: () => step(1),
    arrowup: () => step(-rack.shape.columns),
    arrowdown: () => step(rack.shape.columns),
  };

  function focusNewest() {
    const { game } = screen.store;
    if (game) pieceElement(newestPiece(rack.pieces, game)?.id)?.focus();
  }

  /** Lift the chosen tile, and go to the next meld that takes it. */
  function goToMeld() {
    if (!screen.store.game?.rules.open) return;
    const piece = rack.lifted ?? focused();
    if (!piece) return toast(gettext("Pick a tile on your rack first."));
    rack.lift(piece.id);
    const melds = [...find("#board").querySelectorAll("button")].filter((meld) => meld.matches(".takes"));
    const next = melds[(melds.findIndex((meld) => meld.matches(":focus")) + 1) % melds.length];
    if (next) return next.focus();
    rack.lift(null);
    toast(gettext("No meld on the table takes this tile."));
  }

  /** @param {number} slots */
  function step(slots) {
    const { layout, lifted } = rack;
    const from = slotOf(layout, (lifted ?? focused())?.id ?? null);
    const to = from + slots;
    if (lifted) {
      if (to < 0 || to >= layout.slots.length) return;
      rack.move(lifted, { slot: to });
      const at = slotOf(rack.layout, lifted.id);
      const place = { row: Math.floor(at / layout.columns) + 1, column: (at % layout.columns) + 1 };
      announce(fill(gettext("Row %(row)s, place %(column)s"), place));
      return pieceElement(lifted.id)?.focus();
    }
    const ahead = [...layout.slots.keys()].filter(
      (slot) => layout.slots[slot] && (from < 0 || (slot - from) * slots > 0),
    );
    const aim = from < 0 ? 0 : to;
    const nearest = ahead.sort((a, b) => Math.abs(a - aim) - Math.abs(b - aim))[0];
    pieceElement(layout.slots[nearest]?.id)?.focus();
  }

  addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.closest("input, textarea, dialog[open]");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey || !onFelt(screen).store.game) return;
    const key = keyOf(event);
    const isPlaying = screen.store.game && !screen.store.isWatching;
    if (!isPlaying && !SPECTATOR_KEYS.includes(key)) return;
    const selector = BUTTONS[key];
    if (!selector && !keys[key]) return;
    event.preventDefault();
    if (event.repeat && !key.startsWith("arrow")) return;
    if (selector && !find(selector).closest("[hidden]")) find(selector).click();
    keys[key]?.();
  });
}
