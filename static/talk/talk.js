/** Adds chat, the players' cards and voice to a table's screen. */
/** @import { Screen } from "../table/screen.js" */
/** @import { Line, Talk } from "./protocol.js" */
/** @import { Voice } from "./voice/voice.js" */

import { find } from "../js/dom.js";
import { gettext } from "../js/i18n.js";
import { toast } from "../table/views/toast.js";
import { PlayerCard } from "./cards/card.js";
import { Chat } from "./chat.js";
import { renderSeats } from "./seats.js";

/** @param {Screen} screen */
export function openTalk({ store, client }) {
  if (!document.querySelector("#chat")) return;
  const line = /** @type {Line} */ (/** @type {unknown} */ (client));
  /** @type {Talk} */
  const talk = {
    store,
    line,
    overview: null,
    voices: new Map(),
    renderSeats: () => renderSeats(talk, (seat) => card.openForSeat(seat)),
  };
  const card = new PlayerCard(talk);
  const chat = new Chat(talk, (message) => card.openForMessage(message));
  const voiceButton = find("#join-voice");

  line.listen((frame) => {
    if (frame.type === "chat") chat.hear(frame);
    if (frame.type !== "talk") return;
    talk.overview = frame;
    voiceButton.hidden = !frame.voice;
    chat.show(frame);
    talk.renderSeats();
  });

  // An overview speaks of seats by number, so it is asked for again whenever people change places.
  // Listing a room changes its rules of talk.
  let seating = "";
  let tableId = "";
  store.subscribe((_events, arrived) => {
    if (store.link !== "online") seating = "";
    if (!arrived || store.isWatching) return;
    const names = JSON.stringify([arrived.table.listed, ...arrived.seats.map((seat) => seat?.name)]);
    if (arrived.table.id !== tableId && talk.overview) talk.overview.treats = [];
    tableId = arrived.table.id;
    if (names !== seating) {
      line.tell({ type: "talk" });
      card.close();
    }
    seating = names;
    talk.renderSeats();
  });

  /** @type {Promise<Voice> | null} */
  let voice = null;
  voiceButton.addEventListener("click", async () => {
    voice ??= import("./voice/voice.js").then(({ Voice }) => new Voice(talk));
    const loaded = await voice.catch(() => null);
    if (loaded) loaded.toggle();
    else toast(gettext("Voice could not be loaded. Reload the page and try again."));
  });
}
