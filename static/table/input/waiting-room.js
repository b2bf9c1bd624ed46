/** What the buttons do before the deal: sharing a room, starting it, and choosing how long to wait. */
/** @import { Screen } from "../screen.js" */

import { find } from "../../js/dom.js";
import { fill, gettext } from "../../js/i18n.js";
import { findDialog } from "../views/dialog.js";
import { toast } from "../views/toast.js";

/** @param {Screen} screen */
export function listenInWaitingRoom(screen) {
  const { client, store, config } = screen;
  find("#start").addEventListener("click", () => client.ask({ type: "start" }));
  find("#deal-now").addEventListener("click", () => client.ask({ type: "deal_now" }));
  find("#wait-on").addEventListener("click", () =>
    client.ask({ type: "wait_on", on: !store.state?.running?.wait?.wait_on }),
  );
  find("#listing input").addEventListener("change", async () => {
    if (!(await client.ask({ type: "list_room", listed: !store.state?.table.listed }))) screen.render();
  });
  if (!config.invite) return;

  const link = config.invite;
  // Most laptops have no share sheet.
  const hasSheet = Boolean(navigator.share);
  find("#share").textContent = hasSheet ? gettext("Share") : gettext("Copy link");
  find("#share").addEventListener("click", () => (hasSheet ? share(link) : copy(link)));
  for (const name of config.friends ? ["qr", "invite"] : ["qr"]) {
    const dialog = findDialog(`#${name}`);
    find(`#open-${name}`).addEventListener("click", () => {
      dialog.showModal();
      dialog.dispatchEvent(new Event("opened"));
    });
    store.subscribe(() => store.state?.table.status === "waiting" || dialog.close());
  }
}

/** @param {string} url */
async function share(url) {
  try {
    await navigator.share({ title: document.title, text: gettext("Come and play Okey with me."), url });
  } catch (error) {
    // Closing the sheet is an AbortError, and a second press while it is open an InvalidStateError.
    if (error instanceof DOMException && error.name === "NotAllowedError") await copy(url);
  }
}

/** @param {string} link */
async function copy(link) {
  try {
    await navigator.clipboard.writeText(link);
    toast(gettext("Link copied."));
  } catch {
    toast(fill(gettext("This browser would not copy it. The link is %(link)s"), { link }));
  }
}
