/** The page's dialogs, which a press outside them closes. */
import { find } from "./dom.js";

/** @param {string} selector */
export function findDialog(selector) {
  const dialog = /** @type {HTMLDialogElement} */ (find(selector));
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || (target instanceof Element && target.closest("[data-close]"))) dialog.close();
  });
  return dialog;
}
