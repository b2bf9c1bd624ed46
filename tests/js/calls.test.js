import assert from "node:assert/strict";
import { test } from "node:test";
import { Calls } from "../../static/talk/voice/calls.js";

const PEER = { peer: "a", seat: 1, speaks: true, muted: false };
const roster = (...peers) => ({ you: { peer: "b", speaks: true }, peers });

test("a peer who is between two hands is silenced at once, and hung up on only if they stay away", (context) => {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const calls = new Calls(
    () => {},
    () => ({ play() {} }),
  );
  calls.follow(roster(PEER), "microphone", 5000);
  const { call } = calls.byPeer.get("a");
  const [hear, speak, hangUp] = ["hear", "speak", "hangUp"].map(
    (name) => context.mock.method(call, name).mock,
  );
  const passing = () => [hear, speak].map((mock) => mock.calls.at(-1).arguments[0]);

  calls.follow(roster(), "microphone", 5000);
  assert.deepEqual(passing(), [false, null]);
  context.mock.timers.tick(4999);
  calls.follow(roster({ ...PEER, seat: 0 }), "microphone", 5000);
  context.mock.timers.tick(10_000);
  assert.deepEqual([passing(), hangUp.callCount()], [[true, "microphone"], 0]);

  calls.follow(roster(), "microphone", 5000);
  context.mock.timers.tick(5000);
  assert.deepEqual([hangUp.callCount(), calls.byPeer.size], [1, 0]);
});
