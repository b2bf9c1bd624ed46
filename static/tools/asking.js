/** Asks the site, or else this device's copy, for a part of a tool's page. Only the latest question is answered. */
import { askCopy, isKept, isStarted } from "./copy.js";

const PATIENCE_MS = 15_000;
const PATIENCE_WITH_A_COPY_MS = 4000;

/** @param {string} id */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {HTMLFormElement} form */
export function answersIn(form) {
  return new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
}

let latest = 0;

/**
 * @param {HTMLFormElement} form
 * @param {URLSearchParams} answers
 * @param {number} patience
 */
function askSite(form, answers, patience) {
  const [address, isPost] = [form.getAttribute("action"), form.method === "post"];
  return fetch(isPost ? `${address}` : `${address}?${answers}`, {
    method: form.method,
    body: isPost ? answers : null,
    headers: { "X-Fragment": "1" },
    redirect: "error",
    signal: AbortSignal.timeout(patience),
  })
    .then((response) => (response.ok ? response.text() : null))
    .catch(() => null);
}

/**
 * If neither answers, the page says so and offers to call `retry`.
 * @param {HTMLFormElement} form whose id names the tool
 * @param {URLSearchParams} answers
 * @param {() => void} retry
 * @returns {Promise<DocumentFragment | null>} null if it failed, or a later question has been asked
 */
export async function ask(form, answers, retry) {
  const number = ++latest;
  const hasCopy = await isKept();
  const patience = hasCopy ? PATIENCE_WITH_A_COPY_MS : PATIENCE_MS;
  let html = isStarted() ? null : await askSite(form, answers, patience);
  if (html === null && (hasCopy || isStarted())) html = await askCopy(form.id, answers);
  if (number !== latest) return null;
  part("unreachable").hidden = html !== null;
  part("retry").onclick = retry;
  if (html === null) return null;
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}
