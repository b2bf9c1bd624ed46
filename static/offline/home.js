/** The offline page: the state of this device's copy, the saved game, and the form for a new one. */
/** @import { CopyState, Wish } from "./offline.js" */
/** @import { RulesChooser } from "../choosing/chooser.js" */
import { find } from "../js/dom.js";
import { ask, newestWorker, showWhen } from "./keeper.js";
import { savedGame, saveNewGame } from "./saved.js";

const copy = find("#copy");
const form = document.querySelector("form#new-game");
const isFallback = document.querySelector("#unreachable") !== null;

/**
 * @param {string} selector
 * @param {(element: HTMLElement) => unknown} press
 */
function onPress(selector, press) {
  for (const element of document.querySelectorAll(selector)) {
    if (element instanceof HTMLElement) element.addEventListener("click", () => press(element));
  }
}

/** @param {CopyState} state */
function show(state) {
  copy.dataset.state = state;
  showWhen(state);
  document.querySelector("#start")?.toggleAttribute("disabled", ["checking", "downloading"].includes(state));
}

/** @param {number} share */
function onProgress(share) {
  if (copy.dataset.state !== "downloading") show("downloading");
  find("progress", copy).setAttribute("value", String(share));
}

/** @param {Wish["wish"]} wish */
async function makeWish(wish) {
  show("checking");
  try {
    const worker = isFallback
      ? navigator.serviceWorker.controller
      : await newestWorker(copy.dataset.worker ?? "");
    show(worker ? await ask(worker, wish, { onProgress }) : isFallback ? "absent" : "failed");
  } catch {
    show("unsupported");
  }
}

/** @param {HTMLFormElement} form */
function showSavedGame(form) {
  const game = savedGame.read();
  const title = JSON.parse(find("#titles").textContent ?? "")[game?.rules?.preset ?? ""];
  const level = [...form.querySelectorAll("input")].find(({ value }) => value === game?.level);
  const isUnfinished = Boolean(title && !game?.is_over);
  find("#saved").hidden = !title;
  find("#saved strong").textContent = title ?? "";
  find("#saved strong + span").textContent = level?.parentElement?.textContent ?? "";
  find("#replace").hidden = !isUnfinished;
  find("#replace input").toggleAttribute("required", isUnfinished);
}

if (form instanceof HTMLFormElement) {
  const refresh = () => showSavedGame(form);
  refresh();
  addEventListener("pageshow", refresh);
  addEventListener("storage", refresh);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    // Otherwise a browser that is short of space may clear the copy and the game.
    navigator.storage?.persist?.().catch(() => {});
    const { rules } = /** @type {RulesChooser} */ (find("rules-chooser"));
    if (saveNewGame({ rules, level: String(new FormData(form).get("level")) })) location.assign(form.action);
    else find("#no-storage").hidden = false;
  });
}

onPress("#download", () => makeWish("keep"));
onPress("#remove", () => makeWish("forget"));
onPress("#try-again", () => location.reload());
addEventListener("beforeinstallprompt", (offer) => {
  document.querySelector("#install")?.removeAttribute("hidden");
  onPress("#install", (button) => {
    button.hidden = true;
    /** @type {Event & { prompt(): void }} */ (offer).prompt();
  });
});

makeWish(/** @type {Wish["wish"]} */ (copy.dataset.wish));
