/** Whoever waits for a seat watches that hand, over a spectator's socket beside their own. */
/** @import { Screen } from "../table/screen.js" */

import { SocketTransport, socketUrl } from "../js/socket.js";
import { Feedback } from "../table/effects/feedback.js";
import { Store } from "../table/store.js";

/** @param {Screen} screen */
export function watchWhileWaiting(screen) {
  /** @type {{ id: string, transport: SocketTransport } | null} */
  let watch = null;
  screen.store.subscribe((_events, arrived) => {
    const wait = arrived?.running?.wait;
    const id = wait && wait.for !== "players" && !screen.store.isWatching ? wait.watch : null;
    // The hand stays in view after its end, until the player's own is dealt.
    if (!arrived?.game && (!id || id === watch?.id)) return;
    watch?.transport.close();
    watch = id ? { id, transport: openWatch(screen, id) } : null;
  });
}

/**
 * @param {Screen} screen
 * @param {string} id
 */
function openWatch(screen, id) {
  const store = new Store();
  const feedback = new Feedback({ ...screen, store });
  store.subscribe((events) => {
    if (!store.game) return;
    screen.watched = store;
    screen.render();
    feedback.show(events);
  });
  const transport = new SocketTransport(socketUrl(`/ws/tables/${id}/watch/`));
  transport.open({ frame: (frame) => frame.type === "state" && store.accept(frame), link: () => {} });
  return transport;
}
