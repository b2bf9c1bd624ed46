/** Asks the site for a part of a tool's page. Only the latest question is answered. */

const PATIENCE_MS = 15_000;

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
 * If the site cannot be reached, the page says so and offers to call `retry`.
 * @param {string} address
 * @param {URLSearchParams | null} body
 * @param {() => void} retry
 * @returns {Promise<DocumentFragment | null>} null if it failed, or a later question has been asked
 */
export async function ask(address, body, retry) {
  const number = ++latest;
  const html = await fetch(address, {
    method: body ? "POST" : "GET",
    body,
    headers: { "X-Fragment": "1" },
    redirect: "error",
    signal: AbortSignal.timeout(PATIENCE_MS),
  })
    .then((response) => (response.ok ? response.text() : null))
    .catch(() => null);
  if (number !== latest) return null;
  part("unreachable").hidden = html !== null;
  part("retry").onclick = retry;
  if (html === null) return null;
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}
