/** What a phone can do for its player. Each is a courtesy, and a device may refuse it. */

export function buzz() {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
}

/** The lock lapses whenever the page is hidden, so ask again on each return. */
export function keepAwake() {
  navigator.wakeLock?.request("screen").catch(() => {});
}
