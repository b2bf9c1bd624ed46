/** The form for one's face and name, in a dialog: going to its page would leave the seat empty. */
import { find } from "../../js/dom.js";
import { gettext } from "../../js/i18n.js";
import { findDialog } from "../../table/views/dialog.js";
import { toast } from "../../table/views/toast.js";

const SAVED = 204;
const dialog = document.querySelector("#looks") && findDialog("#looks");

dialog?.addEventListener("submit", (event) => {
  event.preventDefault();
  const body = new FormData(/** @type {HTMLFormElement} */ (event.target), event.submitter);
  load({ method: "POST", body }, body.has("more_names") ? "[name=more_names]" : "[aria-invalid]");
});

export const openLooks = () => load({}, ":checked");

/**
 * @param {RequestInit} request
 * @param {string} focused what has the focus in the form that comes
 */
async function load(request, focused) {
  if (!dialog) return;
  const answer = await fetch(dialog.dataset.url ?? "", {
    ...request,
    headers: { "HX-Request": "true" },
    redirect: "error",
  }).catch(() => null);
  if (!answer?.ok) return toast(gettext("The site did not answer. Try again."));
  if (answer.status === SAVED) return dialog.close();
  const body = find(".dialog-body", dialog);
  body.innerHTML = await answer.text();
  if (!dialog.open) dialog.showModal();
  /** @type {HTMLElement | null} */ (body.querySelector(focused))?.focus({ preventScroll: true });
  body.scrollTop = 0;
}
