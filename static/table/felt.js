/** @import { Screen } from "./screen.js" */

/**
 * The screen as the felt shows it. Until the player's own hand is dealt, that is the hand that they watch or
 * have just played.
 * @param {Screen} screen
 * @returns {Screen}
 */
export function onFelt(screen) {
  return screen.watched && !screen.store.game ? { ...screen, store: screen.watched } : screen;
}
