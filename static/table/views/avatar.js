/** A player's face and name, wherever they appear. */
/** @import { Seat } from "../../js/protocol.js" */

import { make } from "../../js/dom.js";
import { gettext } from "../../js/i18n.js";

/** For tables that no server knows: offline play, guided hands and uploaded records. */
const STAND_INS = ["tea-red", "owl-sky", "cat-purple", "gull-teal"];

/**
 * The value of a `data-face`, which gives an element the player's picture and colour.
 * @param {Pick<Seat, "face"> | null | undefined} player
 * @param {number} seat
 */
export const faceOf = (player, seat) => player?.face ?? STAND_INS[seat];

/**
 * @param {Pick<Seat, "face" | "frame"> | null} player
 * @param {number} seat
 */
export function avatar(player, seat) {
  if (!player) return make("span.avatar.vacant", { "aria-hidden": "true" });
  const element = make("span.avatar", { "data-face": faceOf(player, seat), "aria-hidden": "true" });
  if (player.frame) element.dataset.frame = player.frame;
  return element;
}

/**
 * @param {Seat} player
 * @param {string} [name] in place of the player's own
 */
export function nameLine(player, name = player.name) {
  return make("span.name-line", {}, make("bdi.name", {}, name), ...tagsOf(player));
}

/** @param {Seat} player */
export const tagsOf = (player) => [
  player.vip && make("span.tag.vip", {}, gettext("VIP")),
  player.guest && make("span.tag.guest", {}, gettext("guest")),
  player.bot && make("span.tag", {}, gettext("bot")),
];

/** @param {Seat} player */
export const titleLine = (player) => player.title && make("span.player-title", {}, player.title);
