import assert from "node:assert/strict";
import { test } from "node:test";

import { nearest, peopleAt, readPools } from "../../static/lobby/company.js";

const TIERS = ["", "rookie", "amateur"];
const ROOKIE_101 = { preset: "101", tier: "rookie", length: "hand" };

function pointedTo(text) {
  const pool = nearest(readPools(text), ROOKIE_101, TIERS, (preset) => preset.split("-")[0]);
  return pool && `${pool.preset}:${pool.tier}:${pool.length}`;
}

test("a game's count is of all its stakes, and a free table's of the free tables alone", () => {
  const pools = readPools("101::hand:3:3 101:rookie:hand:2:2 101::match:4:0 51::hand:1:1");
  assert.equal(peopleAt(pools, { preset: "101" }), 9);
  assert.equal(peopleAt(pools, { preset: "101", length: "hand", tier: "" }), 3);
  assert.deepEqual(readPools(""), []);
});

test("an empty choice points to a lower stake, then a higher, then its family, then any game", () => {
  const order = ["101::hand", "101:amateur:hand", "101-teams:rookie:hand", "classic:rookie:hand"];
  for (const [index, expected] of order.entries()) {
    const pools = order.slice(index).map((pool, crowd) => `${pool}:${crowd + 1}:${crowd + 1}`);
    assert.equal(pointedTo(pools.reverse().join(" ")), expected);
  }
});

test("it points to the larger of two that are as near, and never to matches that have begun", () => {
  assert.equal(
    pointedTo("51:rookie:hand:1:1 classic:rookie:hand:5:5 101:rookie:match:8:0"),
    "classic:rookie:hand",
  );
  assert.equal(pointedTo("101:rookie:match:8:0"), undefined);
});
