/** The Web Worker: Pyodide, with the site's own `rules_engine` in it. Each order is answered on its own port. */
/** @import { Order, Reply } from "./offline.js" */

/** @type {{ unpackArchive(bytes: ArrayBuffer, format: string): void, runPython(code: string): any }} */
let python;
/** @type {{ answer(frame: string): string }} */
let match;
/** @type {(tool: string, query: string) => string} */
let askTool;

/** @param {string} address */
async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} answered ${response.status}`);
  return response.arrayBuffer();
}

/** @param {{ pyodide: string, engine: string }} addresses */
async function load({ pyodide, engine }) {
  const indexURL = new URL(pyodide, location.href).href;
  const [{ loadPyodide }, archive] = await Promise.all([import(`${indexURL}pyodide.mjs`), download(engine)]);
  python = await loadPyodide({ indexURL });
  python.unpackArchive(archive, "zip");
  python.runPython("from rules_engine.offline import OfflineMatch");
}

/**
 * @param {Order} order
 * @returns {Promise<Reply>}
 */
async function carryOut(order) {
  if (order.type === "load") await load(order);
  else if (order.type === "open") {
    const { saved, names, words } = order;
    match = python.runPython("OfflineMatch.from_text")(JSON.stringify({ saved, names, words }));
  } else if (order.type === "load_tools") {
    python.unpackArchive(await download(order.tools), "zip");
    askTool = python.runPython("from tables.learn.tools.in_browser import start; start")(order.language);
  } else if (order.type === "tool") return { html: askTool(order.tool, order.query) };
  else return JSON.parse(match.answer(JSON.stringify(order)));
  return {};
}

addEventListener("message", async ({ data, ports: [port] }) => {
  port.postMessage(await carryOut(data).catch((error) => ({ error: String(error) })));
});
