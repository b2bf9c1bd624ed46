import assert from "node:assert/strict";
import { test } from "node:test";
import { planLay } from "../../static/table/rack/lays.js";
import { readGroup } from "../../static/table/rack/reader.js";
import { layoutOf, tiles } from "./racks.js";

const GAME = { okey: "Y8", rules: {} };
const read = (text, wrap = false) => {
  const meld = readGroup(tiles(text), "Y8", wrap);
  return meld && `${meld.kind} ${meld.tiles.join(" ")} = ${meld.points}`;
};
const planned = ({ melds, value }) => [value, ...melds.map((meld) => meld.tiles.join(" "))];

test("a run may stand from high to low, and is laid from low to high", () => {
  assert.equal(read("R9 Y8 R7"), "run R7 Y8 R9 = 24");
});

test("an okey counts as the tile in its place", () => {
  assert.equal(read("Y8 R5 R6"), "run Y8 R5 R6 = 15");
  assert.equal(read("R5 R6 Y8"), "run R5 R6 Y8 = 18");
});

test("two okeys read as the higher of a run and a set", () => {
  assert.equal(read("R5 Y8 Y8"), "run R5 Y8 Y8 = 18");
  assert.equal(read("Y8 Y8 R5"), "set Y8 Y8 R5 = 15");
});

test("a 1 follows a 13 only where wrap is on, and ends the run", () => {
  assert.equal(read("R12 R13 R1"), null);
  assert.equal(read("R12 R13 R1", true), "run R12 R13 R1 = 26");
  assert.equal(read("R13 R1 R2", true), null);
});

test("runs and sets are added up apart from pairs, and groups that are no meld count nothing", () => {
  const layout = layoutOf("R1 R2 R3 . K9 K9 . B1 / K5 B5 Y5 . R7 R7 B7 .");
  assert.deepEqual(planned(planLay(layout, GAME, "melds")), [21, "R1 R2 R3", "K5 B5 Y5"]);
  assert.deepEqual(planned(planLay(layout, GAME, "pairs")), [1, "K9 K9"]);
});

test("a lay that would empty the rack keeps back the cheapest tile that it can spare", () => {
  const layout = layoutOf("R2 R3 R4 R5 . / K9 B9 Y9 R9 . / B1 B2 B3 . .");
  assert.deepEqual(planned(planLay(layout, GAME, "melds")), [54, "R3 R4 R5", "K9 B9 Y9 R9", "B1 B2 B3"]);
});

test("the taken tile is never the one kept back", () => {
  const lay = planLay(layoutOf("R2 R3 R4 R5"), { ...GAME, owed: "R2" }, "melds");
  assert.deepEqual(planned(lay), [9, "R2 R3 R4"]);
});

test("with no tile to spare it keeps back the cheapest meld", () => {
  assert.deepEqual(planned(planLay(layoutOf("B1 B2 B3 / K9 B9 Y9"), GAME, "melds")), [27, "K9 B9 Y9"]);
  assert.deepEqual(planned(planLay(layoutOf("B1 B1 / K9 K9"), GAME, "pairs")), [1, "K9 K9"]);
});

test("a chosen tile narrows the lay to its own meld", () => {
  const layout = layoutOf("B1 B2 B3 . / K9 B9 Y9 .");
  assert.deepEqual(planned(planLay(layout, GAME, "melds", layout.slots[1].id)), [6, "B1 B2 B3"]);
});
