/** A table's totals. They stay on this device until the site has them, and go again when it can be reached. */
import { find } from "../js/dom.js";
import { Memory } from "../js/memory.js";

const PATIENCE_MS = 10_000;
const AGAIN_MS = 5000;
const SIGN = /^\s*[-−–—‐‒]\s*|\s*[-−–—‐‒]\s*$/;

/**
 * @typedef {object} Draft
 * @property {string[]} typed
 * @property {string} seen the result that stood when it was typed
 * @property {string} sums what the score sheet last filled in
 * @property {boolean} isDue whether it was sent, and has had no answer
 */

const form = /** @type {HTMLFormElement} */ (find("#totals"));
const seen = /** @type {HTMLInputElement} */ (find("[name=seen]", form));
const inputs = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll(".total input")]);
/** @type {Memory<Draft>} */
const memory = new Memory(form.dataset.memory ?? "");
let sums = "";
let isDue = false;
let isSending = false;
let again = 0;

const keep = () => memory.write({ typed: inputs.map(({ value }) => value), seen: seen.value, sums, isDue });

/** @param {string} state */
function say(state) {
  for (const each of form.querySelectorAll("[data-state]")) {
    each.toggleAttribute("hidden", each.getAttribute("data-state") !== state);
  }
}

/**
 * @param {HTMLInputElement} input
 * @param {string} fault
 */
function mark(input, fault) {
  find(`#${input.id}_error`).textContent = fault;
  input.setAttribute("aria-invalid", String(Boolean(fault)));
}

/** Half-typed totals must not go by themselves. */
function edited() {
  isDue = false;
  say("");
  keep();
}

/** @returns {Promise<{ next?: string, faults?: Record<string, string> } | "offline" | "stale">} */
async function post() {
  try {
    const response = await fetch(form.action, {
      method: "POST",
      body: new FormData(form),
      headers: { "X-Totals": "1" },
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    if (response.status >= 500) return "offline";
    // Such as the page for signing in, or a café's Wi-Fi asking for its password.
    return response.headers.get("Content-Type") === "application/json" ? await response.json() : "stale";
  } catch {
    return "offline";
  }
}

async function send() {
  if (!isDue || isSending) return;
  clearTimeout(again);
  const sent = String(inputs.map(({ value }) => value));
  isSending = true;
  const answer = await post();
  isSending = false;
  if (sent !== String(inputs.map(({ value }) => value))) {
    send();
  } else if (typeof answer === "string") {
    if (isDue) say(answer);
    if (answer === "offline") again = setTimeout(send, AGAIN_MS);
  } else if (answer.next) {
    isDue = false;
    memory.write(null);
    // With a fragment in this page's address, going to the same one would only scroll.
    if (location.hash) history.replaceState(null, "", location.pathname);
    location.assign(answer.next);
  } else {
    edited();
    showFaults(answer.faults ?? {});
  }
}

/** @param {Record<string, string>} faults */
function showFaults(faults) {
  for (const input of inputs) mark(input, faults[input.name] ?? "");
  inputs.find(({ name }) => faults[name])?.focus();
  find("[data-state=refused]", form).textContent = faults.__all__ ?? "";
  say(faults.__all__ ? "refused" : "");
}

/** @param {HTMLElement} sheet */
function copySums(sheet) {
  const shown = sheet.querySelector("[data-sums]")?.getAttribute("data-sums");
  if (!shown || shown === sums) return;
  sums = shown;
  for (const [seat, total] of sums.replaceAll("-", "−").split(" ").entries()) inputs[seat].value = total;
  edited();
}

for (const [at, input] of inputs.entries()) {
  // A phone's number pad may have no minus, so the button beside it is that key.
  const sign = find("button", input.parentElement ?? form);
  sign.hidden = false;
  input.inputMode = "numeric";
  input.setAttribute("aria-describedby", `${input.id}_error`);
  sign.addEventListener("click", () => {
    const { value } = input;
    input.value = SIGN.test(value) ? value.replace(SIGN, "") : `−${value.replace(/^\s*\+/, "").trim()}`;
    input.dispatchEvent(new Event("input"));
    input.focus();
    input.setSelectionRange(input.value.length, input.value.length);
  });
  input.addEventListener("input", () => {
    mark(input, "");
    edited();
  });
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !inputs[at + 1]) return;
    event.preventDefault();
    inputs[at + 1].focus();
  });
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  isDue = true;
  keep();
  say("sending");
  send();
});
addEventListener("online", send);

const draft = memory.read();
if (draft) {
  for (const [at, input] of inputs.entries()) input.value = draft.typed[at] ?? "";
  ({ sums, isDue } = draft);
  if (isDue) seen.value = draft.seen;
  if (isDue || !sums) say(isDue ? "sending" : "restored");
  send();
}

const sheet = document.getElementById("sheet");
if (sheet) new MutationObserver(() => copySums(sheet)).observe(sheet, { childList: true });
