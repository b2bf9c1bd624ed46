/** What the page's fixed buttons do. */
/** @import { Screen } from "../screen.js" */

import { find } from "../../js/dom.js";
import { gettext } from "../../js/i18n.js";
import { isMuted, setMuted } from "../effects/sound.js";
import { findDialog } from "../views/dialog.js";
import { showHint } from "../views/hint.js";
import { askLeave } from "../views/questions.js";
import { openResult } from "../views/result.js";
import { openRules } from "../views/rules.js";
import { openSheet } from "../views/sheet.js";
import { openTally } from "../views/tally.js";
import { toast } from "../views/toast.js";

/** @param {Screen} screen */
export function listenForButtons(screen) {
  const { client, config, play, rack } = screen;
  const help = findDialog("#help");
  const settings = findDialog("#settings");
  const showMuted = () => find("#mute").setAttribute("aria-pressed", String(isMuted()));

  /** @type {Record<string, () => unknown>} */
  const presses = {
    "sort-runs": () => play.sort("runs"),
    "sort-pairs": () => play.sort("pairs"),
    undo: () => rack.undo(),
    flip: () => play.flip(),
    show: () => play.show(),
    "lay-melds": () => play.lay("melds"),
    "lay-pairs": () => play.lay("pairs"),
    "add-all": () => play.addAll(),
    "put-back": () => play.putBack(),
    finish: () => play.finish(play.finisher),
    hint: async () => {
      const answer = await client.ask({ type: "hint" });
      if (answer?.type === "hint") showHint(answer, screen);
      else sayIfOffline(screen);
    },
    "take-back": async () => (await client.ask({ type: "take_back" })) ?? sayIfOffline(screen),
    "see-result": openResult,
    scores: () => (config.policy.is_running ? openTally(screen) : openSheet(screen)),
    rules: () => openRules(screen),
    "open-settings": () => settings.showModal(),
    "open-help": () => help.showModal(),
    ready: async () => (await client.ask({ type: "ready" })) ?? sayIfOffline(screen),
    again: () => playAgain(screen),
    leave: () => leave(screen),
    "way-out": () => leave(screen, config.lobby),
    "stand-up": () => standUp(screen, config.lobby),
    "leave-after": () => leaveAfter(screen, !screen.store.state?.running?.leaving),
    mute: () => {
      setMuted(!isMuted());
      showMuted();
    },
    "full-screen": () =>
      document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
  };
  for (const [id, press] of Object.entries(presses)) find(`#${id}`).addEventListener("click", press);
  find("#menu").addEventListener("click", () => find("#menu").togglePopover(false));
  find("#full-screen").hidden = !document.fullscreenEnabled;
  showMuted();
}

/** @param {Screen} screen */
function sayIfOffline({ store }) {
  if (store.link !== "online") toast(gettext("That needs a connection. Try again in a moment."));
}

/** @param {Screen} screen */
async function playAgain(screen) {
  const { store, client, config } = screen;
  const elsewhere = store.state?.table.event?.url ?? config.sit;
  if (elsewhere) return location.assign(elsewhere);
  const answer = await client.ask({ type: "again" });
  // A running table goes on within the page.
  if (answer?.type === "goto" && !config.policy.is_running) location.assign(answer.url);
  else if (!answer && store.link !== "connecting") sayIfOffline(screen);
}

/**
 * @param {Screen} screen
 * @param {boolean} on
 */
async function leaveAfter(screen, on) {
  if (!(await screen.client.ask({ type: "leave_after", on }))) return sayIfOffline(screen);
  toast(
    on ? gettext("This is your last hand. Leaving after it costs nothing.") : gettext("You are staying."),
  );
}

/**
 * @param {Screen} screen
 * @param {string} [address] where to go afterwards
 */
async function leave(screen, address = screen.store.state?.table.event?.url ?? screen.config.lobby) {
  const { store, client, config } = screen;
  const table = store.state?.table;
  const holdsSeat = !store.isWatching && (store.link === "online" || store.link === "offline");
  if (holdsSeat && (table?.status === "waiting" || table?.status === "playing")) {
    const choice = await askLeave(table, config.policy, client);
    if (choice === "after") return leaveAfter(screen, true);
    if (choice === "leave") return standUp(screen, address, table.status === "waiting");
    if (!choice) return;
  } else if (holdsSeat && config.policy.is_running) {
    // The others need not keep the player's place.
    await client.ask({ type: "leave_after", on: true });
  }
  location.assign(address);
}

/**
 * @param {Screen} screen
 * @param {string} address
 * @param {boolean} [wasWaiting] the deal may have come since, and leaving is then no longer free
 */
async function standUp(screen, address, wasWaiting = true) {
  const { store, client, config } = screen;
  const unless_dealt = wasWaiting && config.policy.is_timed && !config.policy.is_arranged;
  // Standing up may close the socket before it is answered.
  if ((await client.ask({ type: "leave", unless_dealt })) || store.link === "denied")
    location.assign(address);
  else sayIfOffline(screen);
}
