/** The operator's banner, which any page may carry. */

/**
 * Let the reader hide the banner, until it says something else.
 * @param {Element} element
 * @returns {(html: string) => void} what shows a new one
 */
export function tendBanner(element) {
  element.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement) element.toggleAttribute("hidden", true);
  });
  return (html) => {
    element.innerHTML = html;
    element.removeAttribute("hidden");
    element.dispatchEvent(new Event("change"));
  };
}
