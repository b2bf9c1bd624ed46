/** The offline table's page: the screen, over a Web Worker. */
/** @import { OfflineConfig, Saved } from "./offline.js" */
/** @import { Fault } from "./transport.js" */

import { button, find, make } from "../js/dom.js";
import { gettext } from "../js/i18n.js";
import { openTable } from "../table/table.js";
import { toast } from "../table/views/toast.js";
import { savedGame } from "./saved.js";
import { WorkerTransport } from "./transport.js";

/** @type {OfflineConfig} */
const config = JSON.parse(find("#config").textContent ?? "");
const game = savedGame.read();

/** @param {Fault} fault */
function showFault(fault) {
  if (fault === "save") return toast(gettext("This device is out of space, so the game is not being saved."));
  if (fault === "play") return toast(gettext("Something went wrong. Reload the page: your game is saved."));
  const why =
    fault === "load"
      ? gettext("The game could not be loaded. Your saved game is safe.")
      : gettext("The saved game cannot be read. You can start a new one.");
  const ways = [
    make("a.button", { href: config.lobby }, gettext("Back")),
    fault === "load" && button(gettext("Reload"), () => location.reload(), ".primary"),
  ];
  find("#waiting .arriving").replaceChildren(
    make("p", { role: "alert" }, why),
    make("div.buttons", {}, ...ways),
  );
}

/**
 * @param {WorkerTransport} transport
 * @param {string} id
 */
async function downloadRecord(transport, id) {
  const record = await transport.record();
  if (!record) return;
  const href = URL.createObjectURL(new Blob([JSON.stringify(record)], { type: "application/json" }));
  make("a", { href, download: `istaka-${id}.json` }).click();
}

/** @param {Saved} game */
function open(game) {
  const { title, guide } = config.games[game.rules.preset];
  find(".match h1").textContent = title;
  find("#rules-in-force footer a").setAttribute("href", guide);
  const transport = new WorkerTransport(config, game, showFault);
  const download = button(gettext("Download record"), () => downloadRecord(transport, game.id), ".small");
  find("#record").replaceWith(Object.assign(download, { id: "record" }));
  openTable({ ...config, id: game.id }, transport);
}

if (game?.id && Object.hasOwn(config.games, game.rules?.preset)) open(game);
else location.replace(config.lobby);

// A new release has taken over, and this page's files are gone. The game is saved at every move.
navigator.serviceWorker?.addEventListener("controllerchange", () => location.reload());
