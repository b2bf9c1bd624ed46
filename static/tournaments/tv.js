// Nobody touches a TV: it stays awake, and a list that is too long for it turns its own pages.

const PAGE_MS = 8000;
/** So that a line which one page cuts in two is whole on the next. */
const OVERLAP = 0.8;
/** How far each list has been turned, by its id, which outlasts a redrawing. @type {Map<string, number>} */
const turned = new Map();

function turnPages() {
  for (const list of document.querySelectorAll(".tv-pages")) {
    const end = list.scrollHeight - list.clientHeight;
    const top = list.scrollTop >= end - 1 ? 0 : Math.min(end, list.scrollTop + OVERLAP * list.clientHeight);
    turned.set(list.id, top);
    list.scrollTop = top;
  }
}

function restore() {
  for (const list of document.querySelectorAll(".tv-pages")) list.scrollTop = turned.get(list.id) ?? 0;
}

function stayAwake() {
  // A browser refuses on a low battery, and offers no lock without HTTPS.
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

setInterval(turnPages, PAGE_MS);
document.addEventListener("htmx:afterSwap", restore);
document.addEventListener("visibilitychange", stayAwake);
document
  .getElementById("full-screen")
  ?.addEventListener("click", () => document.documentElement.requestFullscreen?.());
stayAwake();
