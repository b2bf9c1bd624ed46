/** From the lobby on, the site has a page to show with no connection. The game itself is not downloaded here. */
import { ask, newestWorker } from "./keeper.js";

try {
  const worker = await newestWorker(document.getElementById("register")?.dataset.worker ?? "");
  if (worker) ask(worker, "visit");
} catch {
  // Plain HTTP and some private windows have no service workers. The site needs none.
}
