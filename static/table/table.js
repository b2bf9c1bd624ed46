/** Puts the table screen together over a transport. */
/** @import { Config, Transport } from "../js/protocol.js" */
/** @import { Screen } from "./screen.js" */

import { tableMemory, visitTable } from "../js/memory.js";
import { onPreferences, prefers } from "../js/preferences.js";
import { Witness } from "../js/witness.js";
import { keepAwake } from "./effects/device.js";
import { Feedback } from "./effects/feedback.js";
import { sound } from "./effects/sound.js";
import { listenForButtons } from "./input/buttons.js";
import { ignoreDoubleClicks } from "./input/double-clicks.js";
import { Dragging } from "./input/dragging.js";
import { listenForKeys } from "./input/keyboard.js";
import { listenForTaps } from "./input/taps.js";
import { listenInWaitingRoom } from "./input/waiting-room.js";
import { Client } from "./net/client.js";
import { Play } from "./play.js";
import { Arrangement } from "./rack/arrangement.js";
import { Sharing } from "./rack/sharing.js";
import { Store } from "./store.js";
import { renderClock } from "./views/clock.js";
import { renderHeader } from "./views/header.js";
import { renderPage } from "./views/page.js";
import { toast } from "./views/toast.js";
import { renderWaiting } from "./views/waiting.js";

const CLOCK_TICK_MS = 200;
/** The same query as in css/upright.css. */
const UPRIGHT = "(orientation: portrait)";

/**
 * @param {Config} config
 * @param {Transport} transport
 */
export function openTable(config, transport) {
  visitTable(config.id);
  const store = new Store();
  /** @param {Parameters<typeof tableMemory>[1]} part of whichever table the page is at by then */
  const memory = (part) => ({
    read: () => tableMemory(config.id, part).read(),
    write: (/** @type {unknown} */ value) => tableMemory(config.id, part).write(value),
  });
  const client = new Client(transport, store, memory("move"), toast);
  let witness = new Witness(memory("witness"));
  const sharing = new Sharing(client, () => rack.text);
  /** @type {Arrangement} */
  const rack = new Arrangement({
    memory: memory("layout"),
    now: () => store.now(),
    onChange: () => {
      screen.render();
      feedback.showDiscard();
    },
    onEdit: () => {
      sharing.note();
      sound("place");
    },
  });
  const play = new Play(store, rack, client);
  /** @type {Screen} */
  const screen = {
    config,
    store,
    client,
    rack,
    play,
    held: null,
    watched: null,
    render: () => renderPage(screen),
    moveOn: () => {
      visitTable(config.id);
      dragging.cancel();
      const past = store.moveOn();
      if (past.game) screen.watched = past;
      witness = new Witness(memory("witness"));
      feedback = new Feedback(screen);
      rack.moveOn();
      client.moveOn();
    },
  };
  let feedback = new Feedback(screen);

  store.subscribe((events, arrived) => {
    if (arrived?.game) screen.watched = null;
    if (arrived && !store.isWatching) {
      const salt = witness.observe(arrived);
      if (salt) client.tell({ type: "salt", salt });
      rack.follow(arrived);
      sharing.flush();
    }
    screen.render();
    feedback.show(events);
  });
  setInterval(() => {
    if (store.state?.running?.wait) renderWaiting(screen);
    feedback.countDown(renderClock(screen));
    if (store.state?.table.cap_at) renderHeader(screen);
  }, CLOCK_TICK_MS);

  ignoreDoubleClicks(window);
  const dragging = new Dragging(screen, () => sharing.note());
  listenForTaps(screen);
  listenForButtons(screen);
  listenInWaitingRoom(screen);
  listenForKeys(screen);
  const upright = matchMedia(UPRIGHT);
  const fitScreen = () => {
    dragging.cancel();
    rack.turnScreen(upright.matches, prefers("large-tiles"));
  };
  upright.addEventListener("change", fitScreen);
  onPreferences(fitScreen);
  fitScreen();
  keepAwake();
  client.open();
  return screen;
}
