/** The copy of the tools on this device, if offline play has downloaded one. It is the site's own code. */
/** @import { Order } from "../offline/offline.js" */
import { find } from "../js/dom.js";
import { giveOrder } from "../offline/orders.js";

/** @type {Record<"worker" | "pyodide" | "engine" | "tools", string>} */
const FILES = JSON.parse(find("#offline-tools").textContent ?? "");

/** @type {Promise<Worker> | null} */
let started = null;

export const isStarted = () => started !== null;

export async function isKept() {
  if (!navigator.serviceWorker?.controller) return false;
  return Boolean(await caches.match(FILES.tools, { ignoreVary: true }));
}

/**
 * @param {Worker} worker
 * @param {Order} order
 */
async function carryOut(worker, order) {
  const reply = await giveOrder(worker, order);
  if (reply.error) throw new Error(reply.error);
  return reply;
}

async function start() {
  const worker = new Worker(FILES.worker, { type: "module" });
  const load = async () => {
    await carryOut(worker, { type: "load", pyodide: FILES.pyodide, engine: FILES.engine });
    await carryOut(worker, {
      type: "load_tools",
      tools: FILES.tools,
      language: document.documentElement.lang,
    });
  };
  find("#starting").hidden = false;
  try {
    await new Promise((resolve, reject) => {
      worker.onerror = reject;
      load().then(resolve, reject);
    });
    return worker;
  } catch (error) {
    worker.terminate();
    started = null;
    throw error;
  } finally {
    find("#starting").hidden = true;
  }
}

/**
 * @param {string} tool
 * @param {URLSearchParams} answers
 * @returns {Promise<string | null>} what the site would have sent, or null if the copy failed
 */
export async function askCopy(tool, answers) {
  try {
    started ??= start();
    return (await carryOut(await started, { type: "tool", tool, query: String(answers) })).html ?? null;
  } catch (error) {
    console.error(error);
    return null;
  }
}
