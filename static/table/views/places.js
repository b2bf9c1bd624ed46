/** Where each seat is on the screen. You are at the bottom, and play goes to your right. */
import { find } from "../../js/dom.js";

const PLACES = ["you", "right", "across", "left"];
export const SEATS = [0, 1, 2, 3];

/**
 * @param {number} seat
 * @param {number} mySeat
 */
export const placeOf = (seat, mySeat) => PLACES[(seat - mySeat + 4) % 4];

/**
 * @param {"seat" | "pile"} part
 * @param {number} seat
 * @param {number} mySeat
 */
export function placed(part, seat, mySeat) {
  return find(`.${part}[data-place="${placeOf(seat, mySeat)}"]`);
}

/** @param {number} seat the seat whose discards this one may take */
export const seatBefore = (seat) => (seat + 3) % 4;
