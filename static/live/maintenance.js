/** Why no hand will follow this one. The banner says so, but a hand's result lies over it. */
/** @import { Store } from "../table/store.js" */

import { find } from "../js/dom.js";

/** @param {Store} store */
export function followMaintenance(store) {
  const banner = find("#site-banner");
  const read = () => store.update({ noDeals: banner.querySelector("[data-no-deals]")?.textContent ?? "" });
  banner.addEventListener("change", read);
  if (banner.hasChildNodes()) read();
}
