import assert from "node:assert/strict";
import { test } from "node:test";
import { SocketTransport } from "../../static/js/socket.js";

function opened(context) {
  context.mock.timers.enable({ apis: ["setTimeout", "Date"] });
  context.mock.method(Math, "random", () => 0.5);
  const [sockets, links] = [[], []];
  globalThis.WebSocket = class {
    static OPEN = 1;
    sent = [];
    constructor() {
      sockets.push(this);
    }
    send(text) {
      this.sent.push(JSON.parse(text).type);
    }
    close() {
      this.isClosed = true;
    }
  };
  const transport = new SocketTransport("ws://table");
  transport.open({ frame() {}, link: (link) => links.push(link) });
  return { transport, sockets, links, tick: (ms) => context.mock.timers.tick(ms) };
}

test("each failed try waits twice as long, up to two seconds", (context) => {
  const { sockets, tick } = opened(context);
  for (const wait of [300, 600, 1200, 2000, 2000]) {
    const count = sockets.length;
    sockets.at(-1).onclose({ code: 1006 });
    tick(wait - 1);
    assert.equal(sockets.length, count);
    tick(1);
    assert.equal(sockets.length, count + 1);
  }
});

test("a socket closed for sending too much stays away for five seconds", (context) => {
  const { sockets, tick } = opened(context);
  sockets[0].onclose({ code: 4008 });
  tick(4_999);
  assert.equal(sockets.length, 1);
  tick(1);
  assert.equal(sockets.length, 2);
});

test("twelve silent seconds end a socket, and its late close is not heard", (context) => {
  const { sockets, links, tick } = opened(context);
  tick(11_000);
  sockets[0].onmessage({ data: "{}" });
  tick(11_999);
  assert.deepEqual(links, []);
  tick(1);
  tick(300);
  assert.deepEqual([links, sockets.length, sockets[0].onclose], [["offline"], 2, null]);
});

test("a socket that another has replaced comes back only when the player asks", (context) => {
  const { transport, sockets, links, tick } = opened(context);
  sockets[0].onclose({ code: 4001 });
  tick(60_000);
  transport.wake();
  assert.deepEqual([links, sockets.length], [["replaced"], 1]);
  transport.reconnect();
  assert.equal(sockets.length, 2);
});

test("coming back to the page reconnects at once if a heartbeat is overdue, and not otherwise", (context) => {
  const { transport, sockets, tick } = opened(context);
  tick(5000);
  transport.wake();
  assert.equal(sockets.length, 1);
  tick(2000);
  transport.wake();
  assert.equal(sockets.length, 2);
});

test("after a short absence the line is tried, and given up if it stays silent for two seconds", (context) => {
  const { transport, sockets, links, tick } = opened(context);
  sockets[0].readyState = WebSocket.OPEN;
  transport.wake();
  sockets[0].onmessage({ data: "{}" });
  tick(3000);
  assert.deepEqual([sockets[0].sent, links], [["sync"], []]);
  transport.wake();
  tick(2000);
  tick(300);
  assert.deepEqual([links, sockets.length], [["offline"], 2]);
});

test("on the way to another table the old socket is not heard, and closes only after the new one has had time", (context) => {
  const { transport, sockets, links, tick } = opened(context);
  transport.moveTo("ws://next");
  assert.deepEqual([sockets.length, sockets[0].onclose, sockets[0].isClosed], [2, null, undefined]);
  tick(3_000);
  assert.deepEqual([sockets[0].isClosed, sockets[1].isClosed, links], [true, undefined, []]);
});
