/** The language switch of a page that the device keeps. With no site to tell, it tells the service worker. */
import { ask } from "./keeper.js";

for (const button of document.querySelectorAll("button[lang]")) {
  button.addEventListener("click", async () => {
    const worker = navigator.serviceWorker?.controller;
    if (worker) await ask(worker, "check", { language: button.getAttribute("lang") ?? "" });
    location.reload();
  });
}
