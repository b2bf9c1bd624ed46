/** What talk adds to a seat: the button for its card, its marks, its treats and its speech bubble. */
/** @import { Store } from "../table/store.js" */
/** @import { Message, Talk } from "./protocol.js" */

import { find, make, paint, setClasses } from "../js/dom.js";
import { fill, gettext } from "../js/i18n.js";
import { placed, SEATS } from "../table/views/places.js";

const SHORTEST_BUBBLE_MS = 3000;
const LONGEST_BUBBLE_MS = 8000;
const MS_A_CHARACTER = 60;
const MARGIN = 6;
const MARKS = {
  muted: gettext("Muted"),
  friend: gettext("Wants to be friends"),
  voice: gettext("In voice"),
  edit: gettext("Change how you look"),
};
const TREATS = { tea: gettext("Tea"), coffee: gettext("Coffee"), simit: gettext("Simit") };

/** @type {Map<number, HTMLElement>} */
const bubbles = new Map();

/**
 * A seat at the felt or, before the first deal, a chair in the waiting room.
 * @param {Store} store
 * @param {number} seat
 */
function elementOf(store, seat) {
  if (!store.state?.seats[seat]) return null;
  return store.game ? placed("seat", seat, store.seat) : document.querySelector(`[data-chair="${seat}"]`);
}

/** @param {string} name */
function icon(name) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.classList.add("icon");
  svg.appendChild(document.createElementNS(namespace, "use")).setAttribute("href", `#icon-${name}`);
  return svg;
}

/**
 * @param {Talk} talk
 * @param {(seat: number) => void} openCard
 */
export function renderSeats(talk, openCard) {
  const { store, overview, voices } = talk;
  if (!overview) return;
  for (const seat of SEATS) {
    const element = elementOf(store, seat);
    if (!element) continue;
    const layer =
      element.querySelector(".seat-talk") ??
      element.appendChild(make("span.seat-talk", {}, cardButton(), make("span.seat-signs")));
    const opener = find("button", layer);
    opener.ariaLabel = fill(gettext("%(name)s's card"), { name: store.nameOf(seat) });
    opener.onclick = () => openCard(seat);
    const mark = markOf(talk, seat);
    const hand = store.game?.hand ?? 0;
    const treats = overview.treats.filter((each) => each.seat === seat && each.hand >= hand);
    setClasses(element, { speaking: voices.get(seat) });
    paint(find(".seat-signs", layer), [mark, treats], () => [
      mark && make(`span.seat-mark.${mark}`, { role: "img", "aria-label": MARKS[mark] }, icon(mark)),
      make("span.seat-treats", {}, ...treats.map(({ treat }) => served(treat))),
    ]);
  }
}

/**
 * @param {Talk} talk
 * @param {number} seat
 */
function markOf({ store, overview, voices }, seat) {
  if (overview?.muted.includes(seat) || overview?.blocked.includes(seat)) return "muted";
  if (overview?.asking.includes(seat)) return "friend";
  if (voices.has(seat)) return "voice";
  return seat === store.seat && !store.game ? "edit" : null;
}

const cardButton = () => make("button", { type: "button", "aria-haspopup": "dialog" });

/** @param {keyof typeof TREATS} treat */
const served = (treat) =>
  make("span.treat", { "data-treat": treat, role: "img", "aria-label": TREATS[treat] });

/**
 * A popover, so that it shows above a hand's result too.
 * @param {Store} store
 * @param {Message} message
 */
export function showBubble(store, { seat, text, emoji }) {
  const speaker = seat === null ? null : elementOf(store, seat)?.getBoundingClientRect();
  if (seat === null || !speaker) return;
  const attributes = { popover: "manual", "aria-hidden": "true", "data-speaker": seat };
  const words = make("span", { dir: "auto" }, emoji ?? text);
  const bubble = make(emoji ? "div.speech.reaction" : "div.speech", attributes, words);
  bubbles.get(seat)?.remove();
  bubbles.set(seat, bubble);
  document.body.append(bubble);
  bubble.showPopover?.();

  const { offsetWidth: width, offsetHeight: height } = bubble;
  const isAbove = !store.game || seat === store.seat;
  const middle = speaker.left + speaker.width / 2;
  const left = Math.max(MARGIN, Math.min(middle - width / 2, innerWidth - width - MARGIN));
  bubble.classList.toggle("above", isAbove);
  bubble.style.left = `${left}px`;
  bubble.style.top = `${Math.max(0, isAbove ? speaker.top - height - MARGIN : speaker.bottom + MARGIN)}px`;
  bubble.style.setProperty("--tail", `${middle - left}px`);
  const readingMs = SHORTEST_BUBBLE_MS + text.length * MS_A_CHARACTER;
  setTimeout(() => bubble.remove(), Math.min(readingMs, LONGEST_BUBBLE_MS));
}

/** @param {number} seat */
export function removeBubble(seat) {
  bubbles.get(seat)?.remove();
}
