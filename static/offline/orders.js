/** A page's side of the Web Worker. */
/** @import { Order, Reply } from "./offline.js" */

/**
 * @param {Worker} worker
 * @param {Order} order
 * @returns {Promise<Reply>}
 */
export async function giveOrder(worker, order) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(order, [port2]);
  const reply = await new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
  port1.close();
  return reply;
}
