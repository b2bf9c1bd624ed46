// Keeps the reader's place when the event is redrawn: the bracket's scroll, and an opened question.

let scrolled = Number.MAX_SAFE_INTEGER;
let isLeaving = false;

function restore() {
  const bracket = document.getElementById("bracket");
  if (bracket) bracket.scrollLeft = Math.min(scrolled, bracket.scrollWidth);
  document.getElementById("leaving")?.toggleAttribute("open", isLeaving);
}

document.addEventListener("htmx:beforeSwap", () => {
  scrolled = document.getElementById("bracket")?.scrollLeft ?? scrolled;
  isLeaving = document.getElementById("leaving")?.hasAttribute("open") ?? false;
});
document.addEventListener("htmx:afterSwap", (event) => {
  if (event.target instanceof Element && event.target.id === "event") restore();
});
restore();
