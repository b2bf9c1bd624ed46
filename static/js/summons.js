// Takes a member to the page where the site wants them, such as their tournament table.
// A summons is answered once, so a tab that nobody is looking at must leave it for the one in front.

const EVERY_MS = 3000;

/** @param {string} address */
async function ask(address) {
  if (document.hidden) return;
  const response = await fetch(address).catch(() => null);
  if (response?.status !== 200) return;
  const { url } = await response.json();
  if (url !== location.pathname + location.search) location.assign(url);
}

const address = document.getElementById("summons")?.dataset.url;
if (address) {
  setInterval(() => ask(address), EVERY_MS);
  document.addEventListener("visibilitychange", () => ask(address));
} else {
  // On a page with the site's header, the header's own poll brings the summons.
  document.getElementById("inbox")?.parentElement?.addEventListener("htmx:configRequest", (event) => {
    if (document.hidden) /** @type {CustomEvent} */ (event).detail.parameters.hidden = "1";
  });
}
