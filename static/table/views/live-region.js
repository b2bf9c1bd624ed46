/** Words for a screen reader. */
import { find, make } from "./dom.js";

const LINES_KEPT = 12;

/** @param {string} text */
export function announce(text) {
  const log = find("#narration");
  log.append(make("p", {}, text));
  if (log.children.length > LINES_KEPT) log.firstElementChild?.remove();
}
