/** The parts of this page that change while it is open, followed over the tab's one socket. */
/** @import { TabFrame, Transport } from "./protocol.js" */

import { tendBanner } from "./banner.js";
import { SocketTransport, socketUrl } from "./socket.js";

/** Slower than a table's, so that after a restart the players are back first. */
const PACE = { silence: 75_000, overdue: 35_000, firstRetry: 6_000, longestRetry: 20_000, jitter: 1 };
/** A whole event is summoned in one instant, and need not ask for its tables in one. */
const SUMMONS_SPREAD_MS = 1500;
const SUMMONS_AGAIN_MS = 3000;

/** @type {Map<string, { stamp: string, show: (content: string) => void }>} */
const followed = new Map();
/** @type {Pick<Transport, "send"> | null} */
let line = null;
/** @type {SocketTransport | null} */
let own = null;
let coming = 0;

/**
 * @param {string} name
 * @param {(content: string) => void} show
 * @param {string} [stamp] of what the page shows already
 */
export function follow(name, show, stamp = "") {
  followed.set(name, { stamp, show });
  if (line) announce();
  else carryAlone();
}

/** @param {string} name */
export function unfollow(name) {
  if (followed.delete(name)) announce();
}

/** Follow the elements that the server has marked. */
export function followPage() {
  for (const element of document.querySelectorAll("[data-part]")) {
    const { part = "", stamp } = /** @type {HTMLElement} */ (element).dataset;
    if (part === "banner") follow(part, tendBanner(element), stamp);
    else follow(part, part === "summons" ? come : (html) => swap(element, html), stamp);
  }
}

/**
 * Use this socket from now on. Its owner calls this again whenever it has reconnected, and passes its frames to `hear`.
 * @param {Pick<Transport, "send">} socket
 */
export function carryOver(socket) {
  if (line !== socket) line?.send({ type: "follow", parts: {} });
  line = socket;
  if (followed.size) announce();
}

/** Use a socket that does nothing else, if there is anything to follow. */
export function carryAlone() {
  if (!followed.size) return;
  if (!own) {
    const language = location.pathname.match(/^\/(\w\w)\//)?.[1];
    const query = language ? `?language=${language}` : "";
    const socket = new SocketTransport(socketUrl(`/ws/page/${query}`), PACE);
    socket.open({ frame: hear, link: (link) => link === "online" && line === socket && carryOver(socket) });
    socket.heedDevice();
    own = socket;
  }
  carryOver(own);
}

/** @param {{ type: string }} heard */
export function hear(heard) {
  const frame = /** @type {TabFrame} */ (heard);
  if (frame.type === "summons" && frame.url !== location.pathname + location.search)
    location.assign(frame.url);
  const part = frame.type === "part" && followed.get(frame.name);
  if (!part) return;
  part.stamp = frame.stamp;
  part.show(frame.content);
}

/** A hidden tab follows nothing, and catches up by its stamps when it is looked at again. */
function announce() {
  const stamps = document.hidden ? [] : [...followed].map(([name, { stamp }]) => [name, stamp]);
  line?.send({ type: "follow", parts: Object.fromEntries(stamps) });
}

/**
 * A summons is answered once, so a tab that nobody is looking at leaves it for the one in front.
 * It asks until the summons has gone, in case an answer is lost.
 * @param {string} address
 */
function come(address, wait = Math.random() * SUMMONS_SPREAD_MS) {
  clearTimeout(coming);
  if (!address) return;
  coming = setTimeout(() => {
    if (!document.hidden) line?.send({ type: "come" });
    come(address, SUMMONS_AGAIN_MS);
  }, wait);
}

/**
 * @param {Element} element
 * @param {string} html
 */
function swap(element, html) {
  // It keeps the focus, and whatever is marked to be preserved.
  /** @type {any} */ (window).htmx.swap(element, html, { swapStyle: "innerHTML", settleDelay: 0 });
}

document.addEventListener("visibilitychange", () => followed.size && announce());
