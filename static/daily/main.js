/** A try's page: the table's screen, over HTTP. */
/** @import { TableConfig } from "./daily.js" */

import { find } from "../js/dom.js";
import { openTable } from "../table/table.js";
import { TryTransport } from "./transport.js";

/** @type {TableConfig} */
const config = JSON.parse(find("#config").textContent ?? "");
const transport = new TryTransport(config);
openTable(config, transport);

find("#after").prepend(/** @type {HTMLTemplateElement} */ (find("#ending")).content);
// The try may have gone on elsewhere meanwhile.
document.addEventListener("visibilitychange", () => document.hidden || transport.reconnect());
// It waits for its player, so leaving needs no question.
find("#menu").addEventListener(
  "click",
  (event) => {
    if (!(event.target instanceof Element && event.target.closest("#leave"))) return;
    event.stopPropagation();
    location.assign(config.day);
  },
  true,
);
