/** What a phone can do for its player. Each is a courtesy, and a device may refuse it. */
import { prefers } from "../../js/preferences.js";

/** Two pulses, in milliseconds: one short one goes unnoticed on a tablecloth. */
const BUZZ = [120, 70, 120];

export function buzz() {
  if (prefers("buzz") && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ);
}

/** The lock lapses whenever the page is hidden, and some browsers grant it only after a tap. */
export function keepAwake() {
  /** @type {Promise<WakeLockSentinel | null> | undefined} */
  let asked;
  const ask = async () => {
    const lock = await asked;
    if (document.hidden || (lock && !lock.released)) return;
    asked = navigator.wakeLock?.request("screen").catch(() => null);
  };
  document.addEventListener("visibilitychange", ask);
  addEventListener("pointerup", ask);
  ask();
}
