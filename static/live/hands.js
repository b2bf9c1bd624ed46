/** One table all evening. Each hand has an address and a socket of its own, and the page moves on without loading. */
/** @import { State } from "../js/protocol.js" */
/** @import { SocketTransport } from "../js/socket.js" */
/** @import { Screen } from "../table/screen.js" */

import { find } from "../js/dom.js";
import { socketUrl } from "../js/socket.js";
import { goesOnAt } from "../table/views/onward.js";

const LOOK_MS = 250;

/**
 * @param {Screen} screen
 * @param {SocketTransport} transport
 */
export function followHands(screen, transport) {
  const { client, store, config } = screen;
  if (!config.policy.is_running && !config.is_watching) return;
  /** @type {State["table"] | undefined} */
  let first;
  let wantsFocus = false;

  client.listen((frame) => {
    const url = frame.type === "goto" && "url" in frame ? String(frame.url) : null;
    if (!url || url === location.pathname) return;
    const id = url.match(/^\/tables\/([^/]+)\//)?.[1];
    if (!id) return location.assign(url);
    // Replaced, so that Back leaves the table and does not walk through the evening.
    history.replaceState(null, "", url);
    readdress(config, id);
    wantsFocus ||= !config.is_watching && document.activeElement?.closest("#result, #waiting") !== null;
    screen.moveOn();
    transport.moveTo(socketUrl(config.socket));
  });

  store.subscribe((_events, arrived) => {
    if (!arrived) return;
    first ??= arrived.table;
    // A player who has sat down elsewhere meanwhile is led there, and that table needs its own page.
    const isAlike = arrived.table.rules.preset === first.rules.preset && "running" in arrived;
    if (config.policy.is_running && !isAlike) location.reload();
    if (wantsFocus) find(arrived.game ? "#rack" : "#waiting h2").focus();
    wantsFocus = false;
  });

  let askedAt = "";
  setInterval(() => {
    const [at, now] = [goesOnAt(store), store.now()];
    const isDue = at !== null && at <= now && now < (store.state?.running?.kept_until ?? 0);
    if (!isDue || document.hidden || askedAt === config.id) return;
    if (client.tell({ type: "again" })) askedAt = config.id;
  }, LOOK_MS);
}

/**
 * Point the page's addresses at another hand.
 * @param {Screen["config"]} config
 * @param {string} id
 */
function readdress(config, id) {
  const [old, next] = [`/tables/${config.id}/`, `/tables/${id}/`];
  for (const name of ["href", "value"]) {
    for (const element of document.querySelectorAll(`[${name}*="${old}"]`))
      element.setAttribute(name, element.getAttribute(name)?.replace(old, next) ?? "");
  }
  Object.assign(config, {
    id,
    socket: config.socket.replace(old, next),
    sit: config.sit?.replace(old, next),
  });
}
