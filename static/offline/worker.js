/** The Web Worker: Pyodide, with the site's own `rules_engine` in it. Each order is answered on its own port. */
/** @import { Order, Reply } from "./offline.js" */

/** @type {(opening: string) => { answer(frame: string): string }} */
let openMatch;
/** @type {ReturnType<typeof openMatch>} */
let match;

/** @param {{ pyodide: string, engine: string }} addresses */
async function load({ pyodide, engine }) {
  const indexURL = new URL(pyodide, location.href).href;
  const [{ loadPyodide }, response] = await Promise.all([import(`${indexURL}pyodide.mjs`), fetch(engine)]);
  if (!response.ok) throw new Error(`${engine} answered ${response.status}`);
  const python = await loadPyodide({ indexURL });
  python.unpackArchive(await response.arrayBuffer(), "zip");
  openMatch = python.runPython("from rules_engine.offline import OfflineMatch; OfflineMatch.from_text");
}

/**
 * @param {Order} order
 * @returns {Promise<Reply>}
 */
async function carryOut(order) {
  if (order.type === "load") await load(order);
  else if (order.type === "open") {
    const { saved, names, words } = order;
    match = openMatch(JSON.stringify({ saved, names, words }));
  } else return JSON.parse(match.answer(JSON.stringify(order)));
  return {};
}

addEventListener("message", async ({ data, ports: [port] }) => {
  port.postMessage(await carryOut(data).catch((error) => ({ error: String(error) })));
});
