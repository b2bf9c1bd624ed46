/** The live table's page: the screen, over a websocket. */
/** @import { Config } from "../js/protocol.js" */

import { find } from "../js/dom.js";
import { carryAlone, carryOver, followPage, hear } from "../js/parts.js";
import { SocketTransport, socketUrl } from "../js/socket.js";
import { openTable } from "../table/table.js";
import { openTalk } from "../talk/talk.js";
import { followHands } from "./hands.js";
import { followMaintenance } from "./maintenance.js";
import { followNews } from "./news.js";
import { watchWhileWaiting } from "./watching.js";

/** @type {Config} */
const config = JSON.parse(find("#config").textContent ?? "");
const transport = new SocketTransport(socketUrl(config.socket));
const screen = openTable(config, transport);
const { client, store } = screen;

openTalk(screen);
followHands(screen, transport);
watchWhileWaiting(screen);
transport.heedDevice();

carryOver(transport);
followPage();
followNews(store);
followMaintenance(store);
client.listen(hear);
let link = store.link;
store.subscribe(() => {
  if (link === store.link) return;
  link = store.link;
  if (link === "online") carryOver(transport);
  // A player who has lost this seat may still be summoned to another.
  else if (link === "denied" || link === "replaced") carryAlone();
});
