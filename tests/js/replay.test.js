import assert from "node:assert/strict";
import { test } from "node:test";
import { Cursor } from "../../static/replay/cursor.js";
import { betterText, reasonFor } from "../../static/replay/wording.js";

const handOf = async (hand) => ({
  hand,
  positions: [0, 1, 1, 1, 2, 2, null].map((turn) => ({ game: { turn } })),
});
const at = (cursor) => [cursor.hand.hand, cursor.move];

test("a step by turn stops at each turn's start, and crosses from hand to hand", async () => {
  const cursor = new Cursor(2, handOf, () => {});
  await cursor.go(0, 0);
  const stops = [];
  for (const way of [-1, 1, 1, 1, 1, -1, -1]) {
    await cursor.byTurn(way);
    stops.push(at(cursor).join(":"));
  }
  assert.deepEqual(stops, ["0:0", "0:1", "0:4", "0:6", "1:0", "0:6", "0:4"]);
});

test("an address that names no position leads to the nearest", async () => {
  const cursor = new Cursor(2, handOf, () => {});
  await cursor.go(99, 99);
  await cursor.byMove(1);
  assert.deepEqual(at(cursor), [1, 6]);
  await cursor.go(Number.NaN, -3);
  assert.deepEqual(at(cursor), [0, 0]);
});

test("a hand that comes late does not undo a later journey, and one that failed is fetched again", async () => {
  let isOnline = false;
  const cursor = new Cursor(
    2,
    (hand) => (isOnline ? handOf(hand) : Promise.reject(new Error())),
    () => {},
  );
  await assert.rejects(cursor.go(0, 0));
  isOnline = true;
  await cursor.go(0, 0);
  await Promise.all([cursor.go(1, 0), cursor.seek(3)]);
  assert.deepEqual(at(cursor), [0, 3]);
});

test("each finding has its reason and its better move in words", () => {
  const found = {
    okey: "Y8",
    played: { move: "discard", tile: "R6" },
    better: [{ move: "discard", tile: "F" }],
  };
  const outlook = (draws, live) => ({ goal: "finish", draws, live });
  const reasons = [
    [
      { fault: "weak_discard", best: outlook(2, 11), chosen: outlook(2, 5) },
      "Keeping red 6 leaves 11 tiles that help; your choice left 5.",
    ],
    [
      { fault: "weak_discard", best: outlook(1, 4), chosen: outlook(2, 9) },
      "Keeping red 6 leaves you 1 draw from finishing; your choice left you 2 draws from finishing.",
    ],
    [{ fault: "missed_finish", on_offer: "K2" }, "Taking black 2 would have finished the hand."],
    [
      { fault: "missed_opening", on_offer: null, by_pairs: false, value: 108, bar: 101 },
      "Your runs and sets made 108, and 101 opens.",
    ],
    [
      { fault: "needless_penalty", reason: "playable_discard", points: 101 },
      "Discarding red 6 cost 101, as it fits a meld on the table.",
    ],
  ];
  for (const [facts, reason] of reasons) assert.equal(reasonFor({ ...found, ...facts }), reason);
  assert.equal(betterText(found), "Better: Discard false joker.");
});
