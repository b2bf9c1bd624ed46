import assert from "node:assert/strict";
import { test } from "node:test";
import { Client } from "../../static/table/net/client.js";
import { Store } from "../../static/table/store.js";
import { memoryOf } from "./racks.js";

const DRAW = { move: "draw" };
const state = (version, more = {}) => ({
  type: "state",
  version,
  now: 0,
  you: { seat: 0 },
  events: [],
  ...more,
});

function connected(memory = memoryOf()) {
  const table = { sent: [], refusals: [], store: new Store(), memory };
  const transport = {
    open: (listener) => Object.assign(table, listener),
    send: (frame) => table.store.link === "online" && table.sent.push(frame) > 0,
  };
  table.client = new Client(transport, table.store, memory, (message) => table.refusals.push(message));
  table.client.open();
  table.link("online");
  table.frame(state(7, { sheet: [] }));
  return table;
}

test("an unanswered move is sent again, unchanged, after a reconnect and after a reload", () => {
  const table = connected();
  table.client.move(DRAW);
  table.link("offline");
  table.link("online");
  const [first] = table.sent;
  assert.deepEqual([first.version, first.move], [7, DRAW]);
  assert.deepEqual(table.sent, [first, first]);
  assert.deepEqual(connected(table.memory).sent, [first]);
});

test("a move is done only when both its ack and its state have come, in either order", async () => {
  for (const order of [
    [0, 1],
    [1, 0],
  ]) {
    const table = connected();
    const played = table.client.move(DRAW);
    const frames = [{ type: "ack", id: table.sent[0].id, version: 8 }, state(8)];
    table.frame(frames[order[0]]);
    assert.deepEqual(table.store.pending, DRAW);
    table.frame(frames[order[1]]);
    assert.deepEqual([await played, table.store.pending, table.memory.value], [true, null, null]);
  }
});

test("a second press while a move is in flight sends nothing", async () => {
  const table = connected();
  table.client.move(DRAW);
  assert.equal(await table.client.move(DRAW), false);
  assert.equal(table.sent.length, 1);
});

test("a refused move is dropped, and the player is told why", async () => {
  const table = connected();
  const played = table.client.move(DRAW);
  table.frame({ type: "refused", id: table.sent[0].id, code: "stale", message: "Too late." });
  assert.deepEqual([await played, table.refusals, table.memory.value], [false, ["Too late."], null]);
  assert.deepEqual(table.sent[1], { type: "sync" });
});

test("a move that met a fault of the site is sent again with the same id", (context) => {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const table = connected();
  table.client.move(DRAW);
  table.frame({ type: "refused", id: table.sent[0].id, code: "unavailable", message: "" });
  context.mock.timers.tick(1000);
  assert.deepEqual(table.sent, [table.sent[0], table.sent[0]]);
});

test("a skipped version, or a heartbeat that is ahead, asks for the whole state", () => {
  const table = connected();
  table.frame(state(8));
  table.frame({ type: "heartbeat", version: 8 });
  assert.deepEqual(table.sent, []);
  table.frame(state(10));
  table.frame({ type: "heartbeat", version: 11 });
  assert.deepEqual(table.sent, [{ type: "sync" }, { type: "sync" }]);
});

test("an older state is dropped, and a repeated one tells its events once", () => {
  const table = connected();
  const told = [];
  table.store.subscribe((events) => told.push(...events));
  const change = state(8, { events: [{ event: "draw", seat: 1 }] });
  for (const frame of [change, change, state(6)]) table.frame(frame);
  assert.deepEqual([table.store.state.version, told.length], [8, 1]);
});

test("a request is answered with nothing when the line drops", async () => {
  const table = connected();
  const answer = table.client.ask({ type: "sort", by: "runs" });
  table.link("offline");
  assert.equal(await answer, null);
});

test("a frame of an unknown type goes to the listeners, and disturbs nothing", () => {
  const table = connected();
  const heard = [];
  table.client.listen(({ type }) => heard.push(type));
  table.client.move(DRAW);
  table.frame({ type: "from-a-later-release" });
  assert.deepEqual([heard, table.store.pending, table.refusals], [["from-a-later-release"], DRAW, []]);
});

test("the next table's versions start afresh, and the last table's move is not sent to it", async () => {
  const table = connected();
  const played = table.client.move(DRAW);
  assert.equal(table.store.moveOn().state.version, 7);
  table.client.moveOn();
  table.link("online");
  const told = [];
  table.store.subscribe((events) => told.push(...events));
  table.frame(state(0, { sheet: [] }));
  table.frame(state(1, { events: [{ event: "deal" }] }));
  assert.deepEqual([await played, table.sent.length, told], [false, 1, [{ event: "deal" }]]);
});

test("a spectator's view turns with the seats' numbers, so each player keeps their place", () => {
  const store = new Store();
  const bottoms = [0, 1, 2, 5].map((round) => {
    store.accept(state(round, { you: { seat: null }, running: { round } }));
    return store.seat;
  });
  assert.deepEqual(bottoms, [0, 3, 2, 3]);
});
