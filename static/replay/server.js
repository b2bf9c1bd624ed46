/** Asking the site for JSON. */
import { gettext } from "../js/i18n.js";

/**
 * A GET or, with `fields`, a POST. It rejects with an error whose message is for the reader.
 * @param {string} url
 * @param {Record<string, string>} [fields]
 * @returns {Promise<any>}
 */
export async function ask(url, fields) {
  const options = fields && { method: "POST", body: new URLSearchParams(fields) };
  const response = await fetch(url, options).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  if (response?.status === 403 || response?.status === 404)
    throw new Error(answer?.error ?? gettext("This is no longer open to you. Reload the page."));
  throw new Error(answer?.error ?? gettext("That needs a connection. Try again in a moment."));
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
