// A club's pages: sharing its link, printing its poster, showing a password, and drawing the emblem as it is chosen.
import { find } from "../js/dom.js";

for (const button of document.querySelectorAll("button")) {
  const { share, done = "", print } = button.dataset;
  if (print !== undefined) button.addEventListener("click", () => window.print());
  if (share) button.addEventListener("click", () => pass(share, button, done));
}

for (const box of document.querySelectorAll("input")) {
  if (!box.dataset.reveals) continue;
  const password = find(`#${box.dataset.reveals}`);
  box.addEventListener("change", () => password.setAttribute("type", box.checked ? "text" : "password"));
}

// Every other emblem of the picker takes the part that was chosen.
document.querySelector(".emblem-picker")?.addEventListener("change", ({ target }) => {
  const input = /** @type {HTMLInputElement} */ (target);
  const chosen = /** @type {Element} */ (input.nextElementSibling);
  const layer = input.name === "shape" ? 0 : 1;
  for (const emblem of document.querySelectorAll(".emblem-picker .emblem")) {
    if (emblem.closest("fieldset") === input.closest("fieldset")) continue;
    if (input.name === "colour") emblem.setAttribute("color", String(chosen.getAttribute("color")));
    else emblem.children[layer].replaceWith(chosen.children[layer].cloneNode(true));
  }
});

/**
 * Most laptops have no share sheet, and a site without HTTPS no clipboard. Then the address is selected.
 * @param {string} url
 * @param {HTMLElement} button
 * @param {string} done
 */
async function pass(url, button, done) {
  try {
    if (navigator.share) return await navigator.share({ url });
    await navigator.clipboard.writeText(url);
    button.textContent = done;
  } catch {
    getSelection()?.selectAllChildren(find(".club-address"));
  }
}
