// Shows each time in the reader's own zone, and runs the countdowns.

const language = navigator.languages.find((each) => each.startsWith(document.documentElement.lang));
const locale = language ?? document.documentElement.lang;
/** @type {Intl.DateTimeFormatOptions} */
const HOUR = { hour: "2-digit", minute: "2-digit", timeZoneName: "short" };
/** @type {Intl.DateTimeFormatOptions} */
const DAY = { ...HOUR, weekday: "short", day: "numeric", month: "short" };
/** @type {WeakMap<Element, number>} */
const deadlines = new WeakMap();

function localise() {
  for (const time of document.querySelectorAll("time")) {
    if (!time.dataset.style) continue;
    const moment = new Date(time.dateTime);
    const isThisYear = moment.getFullYear() === new Date().getFullYear();
    /** @type {Intl.DateTimeFormatOptions} */
    const full = isThisYear ? DAY : { ...DAY, year: "numeric" };
    time.textContent = moment.toLocaleString(locale, time.dataset.style === "hour" ? HOUR : full);
  }
}

function countDown() {
  for (const clock of document.querySelectorAll(".event-progress [data-seconds-left]")) {
    const deadline =
      deadlines.get(clock) ?? Date.now() + 1000 * Number(clock.getAttribute("data-seconds-left"));
    deadlines.set(clock, deadline);
    const seconds = Math.max(0, Math.round((deadline - Date.now()) / 1000));
    const figures = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
    const shown = figures[0] ? figures : figures.slice(1);
    clock.textContent = shown.map((each, place) => String(each).padStart(place ? 2 : 1, "0")).join(":");
  }
}

localise();
document.addEventListener("htmx:afterSwap", localise);
setInterval(countDown, 250);
