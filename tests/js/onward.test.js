import assert from "node:assert/strict";
import { test } from "node:test";
import { goesOnAt } from "../../static/table/views/onward.js";

const ended = ({ stake = 0, leaving = false, presence = "here", forfeit = null, seat = 0 } = {}) => ({
  state: {
    table: { stake },
    you: { seat, reward: { forfeit } },
    seats: [{ presence }],
    running: { kept_until: 20_000, leaving },
  },
});

test("only a free table goes on unasked, and only for a player who is there and staying", () => {
  assert.equal(goesOnAt(ended()), 12_000);
  const others = [
    { stake: 20 },
    { leaving: true },
    { presence: "replaced" },
    { forfeit: "walked_out" },
    { seat: null },
  ];
  for (const other of others) assert.equal(goesOnAt(ended(other)), null, JSON.stringify(other));
});
