import assert from "node:assert/strict";
import { test } from "node:test";
import { Arrangement } from "../../static/table/rack/arrangement.js";
import { memoryOf, tiles, written } from "./racks.js";

const state = (rack, { hand = 0, owed = null, ...more } = {}) => ({
  events: [],
  game: { hand, owed, rack: tiles(rack), rules: { rack_size: 14 } },
  ...more,
});

function arrangement(first, memory = memoryOf(), now = 1000) {
  const edits = [];
  const rack = new Arrangement({
    memory,
    now: () => now,
    onChange() {},
    onEdit: () => edits.push(rack.text),
  });
  rack.follow(first);
  const put = (tile, slot) =>
    rack.move(
      rack.pieces.find((piece) => piece.tile === tile),
      { slot },
    );
  return { rack, memory, edits, put, at: (slot) => rack.layout.slots[slot]?.tile };
}

test("a reload finds the tiles as they were left", () => {
  const before = arrangement(state("R1 R2 K9"));
  before.put("R1", 9);
  const after = arrangement(state("R1 R2 K9", { layout: "" }), before.memory);
  assert.equal(written(after.rack.layout), written(before.rack.layout));
});

test("of this browser's layout and another device's, the newer is used", () => {
  const [early, late] = [1000, 2000].map((now) => arrangement(state("R1 R2 K9"), memoryOf(), now));
  early.put("R1", 9);
  late.put("R1", 12);
  const [earlyText, lateText] = [early.rack.text, late.rack.text];
  assert.equal(arrangement(state("R1 R2 K9", { layout: lateText }), memoryOf(earlyText)).at(12), "R1");
  assert.equal(arrangement(state("R1 R2 K9", { layout: earlyText }), memoryOf(lateText)).at(12), "R1");
});

test("a new hand owes nothing to the last one's layout", () => {
  const { rack, put, at } = arrangement(state("R1 R2 K9"));
  put("R1", 9);
  rack.follow(state("R1 B2 B3", { hand: 1, layout: rack.text }));
  assert.deepEqual([at(0), rack.canUndo], ["R1", false]);
});

test("turning the phone and back moves nothing", () => {
  const { rack, put } = arrangement(state("R1 R2 K9"));
  put("R1", 13);
  const before = written(rack.layout);
  rack.turnScreen(true);
  assert.equal(rack.layout.columns, 9);
  rack.follow(state("R1 R2 K9"));
  rack.turnScreen(false);
  assert.equal(written(rack.layout), before);
});

test("undo steps back through arrangements, and never brings back a tile that has gone", () => {
  const { rack, put, at } = arrangement(state("R1 R2 K9"));
  put("R1", 9);
  put("R1", 12);
  rack.follow(state("R1 R2 B5"));
  rack.undo();
  assert.equal(at(9), "R1");
  rack.undo();
  assert.deepEqual([at(0), rack.canUndo], ["R1", false]);
  assert.deepEqual(rack.pieces.map((piece) => piece.tile).sort(), ["B5", "R1", "R2"]);
});

test("a draw is not arranging, so it earns no extra time", () => {
  const { rack, edits } = arrangement(state("R1 R2"));
  rack.follow(state("R1 R2 K9"));
  assert.deepEqual(edits, []);
});

test("a sort that is answered after the rack changed keeps exactly the tiles held", () => {
  const { rack } = arrangement(state("R1 R2 K9 B5"));
  rack.sortBest("runs", { groups: [tiles("R1 R2 R3")], rest: ["B5"] });
  assert.deepEqual(
    rack.pieces.map((piece) => piece.tile),
    tiles("R1 R2 B5 K9"),
  );
});

test("putting a tile back returns the turn's melds to where they stood", () => {
  const { rack } = arrangement(state("R1 R2 R3 K9 K1 B4"));
  const before = written(rack.layout);
  rack.follow(state("R1 R2 R3 K9 K1 B4 Y5", { owed: "Y5" }));
  rack.follow(state("K9 K1 B4 Y5", { owed: "Y5" }));
  rack.follow(state("R1 R2 R3 K9 K1 B4", { events: [{ event: "put_back" }] }));
  assert.equal(written(rack.layout), before);
});
