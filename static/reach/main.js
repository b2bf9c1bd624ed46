/** Adds this browser's push address and time zone to a form. Only a press makes the browser ask. */
import { find, make } from "../js/dom.js";
import { newestWorker } from "../offline/keeper.js";

const form = /** @type {HTMLFormElement} */ (find("#reach"));
/** @typedef {"unable" | "ready" | "asking" | "refused" | "answered"} State */
/** @type {State} */
let state;

/** @param {State} next */
function show(next) {
  state = next;
  for (const element of document.querySelectorAll("[data-push]"))
    element.toggleAttribute("hidden", !element.getAttribute("data-push")?.split(" ").includes(state));
}

async function subscribe() {
  if (!(await newestWorker(form.dataset.worker ?? ""))) throw new Error("The service worker is missing");
  const { pushManager } = await navigator.serviceWorker.ready;
  const { key } = await (await fetch(form.dataset.key ?? "")).json();
  // An earlier address may have been another member's, or be gone.
  await (await pushManager.getSubscription())?.unsubscribe();
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  const { endpoint = "", keys } = subscription.toJSON();
  return { endpoint, ...keys };
}

form.addEventListener("submit", async (event) => {
  const { submitter } = event;
  // A button's `data-subscribe` may name what must be ticked for it to need an address.
  const ticked = submitter?.dataset.subscribe;
  if (ticked === undefined || (ticked && !form.querySelector(ticked))) return;
  if (state === "asking") event.preventDefault();
  if (state !== "ready") return;
  event.preventDefault();
  state = "asking";
  // First, as Safari asks only straight after a press.
  const isAllowed = (await Notification.requestPermission()) === "granted";
  if (!isAllowed && !ticked) return show("refused");
  // With an empty address, the site keeps the other choices and says that this failed.
  const fields = isAllowed ? await subscribe().catch(() => ({ endpoint: "" })) : {};
  for (const [name, value] of Object.entries(fields))
    form.append(make("input", { type: "hidden", name, value }));
  state = "answered";
  form.requestSubmit(submitter);
});

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
form.querySelector("input[data-own-zone]")?.setAttribute("value", timeZone);
for (const option of form.querySelectorAll("[data-own-zone] option"))
  if (option instanceof HTMLOptionElement && option.value === timeZone) option.selected = true;
show("PushManager" in window && Notification.permission !== "denied" ? "ready" : "unable");
