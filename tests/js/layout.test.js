import assert from "node:assert/strict";
import { test } from "node:test";
import { groupsOf, newPiece, piecesOf, place, reconcile } from "../../static/table/rack/layout.js";
import { flow, pack, plainGroups, reshape, shapeFor } from "../../static/table/rack/packing.js";
import { readLayout, writeLayout } from "../../static/table/rack/saved.js";
import { layoutOf, pieces, tiles, written } from "./racks.js";

function moved(text, from, slot, after = false) {
  const layout = layoutOf(text);
  return written(place(layout, layout.slots[from], { slot, after }));
}

const words = (groups) => groups.map((group) => group.map((piece) => piece.tile).join(" "));

test("a tile put on an empty slot moves nothing else", () => {
  assert.equal(moved("R1 R2 . . / . . . .", 0, 6), ". R2 . . / . . R1 .");
});

test("a tile dropped on another pushes it and its neighbours aside", () => {
  assert.equal(moved(". R5 R6 . / R4 . . .", 4, 1), ". R4 R5 R6 / . . . .");
  assert.equal(moved(". R5 R6 . / R7 . . .", 4, 2, true), "R5 R6 R7 . / . . . .");
});

test("at a row's end the push goes the other way, and the order still holds", () => {
  assert.equal(moved(". . R5 R6 / R4 . . .", 4, 2), ". R4 R5 R6 / . . . .");
});

test("a push keeps two groups apart while the row has room", () => {
  assert.equal(moved("R5 R6 . K9 B9 . / R4 . . . . .", 6, 0), "R4 R5 R6 . K9 B9 / . . . . . .");
  assert.equal(moved("R5 R6 . K9 B9 / R4 . . . .", 5, 0), "R4 R5 R6 K9 B9 / . . . . .");
});

test("within a group tiles slide past each other and leave no hole", () => {
  assert.equal(moved("R3 R1 R2 . .", 0, 2), "R1 R2 R3 . .");
  assert.equal(moved("R2 R3 R1 . .", 2, 0), "R1 R2 R3 . .");
});

test("a full row swaps, or sends its tile to a free slot when the newcomer is from outside", () => {
  assert.equal(moved("R1 R2 R3 / K9 . .", 3, 1), "R1 K9 R3 / R2 . .");
  assert.equal(
    written(place(layoutOf("R1 R2 R3 / . . ."), newPiece("K9"), { slot: 1 })),
    "R1 K9 R3 / . . R2",
  );
});

test("no move loses or doubles a tile", () => {
  const layout = layoutOf("R1 R2 R3 R4 R5 / K1 . K2 K3 . / . . B1 . .");
  for (const piece of piecesOf(layout)) {
    for (const slot of layout.slots.keys()) {
      for (const after of [false, true]) {
        const next = place(layout, piece, { slot, after });
        assert.equal(next.slots.length, 15);
        assert.deepEqual(new Set(piecesOf(next)), new Set(piecesOf(layout)));
        assert.equal(piecesOf(next).length, 9);
      }
    }
  }
});

test("a drawn tile lands apart from the groups, or where it was dropped", () => {
  const layout = layoutOf("R1 R2 . . . / . . . K9 .");
  assert.equal(written(reconcile(layout, tiles("R1 R2 K9 B4"))), "R1 R2 . . . / . B4 . K9 .");
  assert.equal(
    written(reconcile(layout, tiles("R1 R2 K9 R3"), { landing: { slot: 2 } })),
    "R1 R2 R3 . . / . . . K9 .",
  );
});

test("of two twins the played one leaves, and failing that the one outside a group", () => {
  const layout = layoutOf("R2 . R1 R2 R3");
  assert.equal(
    written(reconcile(layout, tiles("R1 R2 R3"), { leaving: [layout.slots[3].id] })),
    "R2 . R1 . R3",
  );
  assert.equal(written(reconcile(layout, tiles("R1 R2 R3"))), ". . R1 R2 R3");
});

test("another shape keeps the order and the groups", () => {
  const wide = layoutOf("R1 R2 R3 . . K9 B9 Y9 / . . F . B1 B2 . .");
  assert.equal(written(reshape(wide, { rows: 3, columns: 5 })), "R1 R2 R3 . . / K9 B9 Y9 . F / B1 B2 . . .");
});

test("where gaps do not fit, the order is kept and the last gaps close", () => {
  assert.equal(written(flow(["R1", "R2", "R3", "R4"].map(pieces), { rows: 1, columns: 5 })), "R1 . R2 R3 R4");
});

function* splits(total, longest) {
  yield [];
  for (let size = 3; size <= Math.min(total, longest); size++) {
    for (const rest of splits(total - size, size)) yield [...rest, size];
  }
}

test("every way to split a full rack into melds packs with each meld standing alone", () => {
  for (const count of [15, 22]) {
    for (const shape of [shapeFor(count, false), shapeFor(count, true)]) {
      for (const sizes of splits(count, Math.min(shape.columns, 13))) {
        const melds = sizes.map((size, index) => pieces(`R${index + 1} `.repeat(size)));
        const rest = pieces("F ".repeat(count - melds.flat().length));
        const packed = pack(melds, rest, shape);
        assert.equal(piecesOf(packed).length, count);
        for (const meld of words(melds)) assert.ok(words(groupsOf(packed)).includes(meld), written(packed));
      }
    }
  }
});

test("a run longer than a row is cut into two runs", () => {
  const run = pieces("R1 R2 R3 R4 R5 R6 R7 R8 R9 R10");
  assert.deepEqual(words(groupsOf(pack([run], [], shapeFor(14, true)))), [
    "R1 R2 R3 R4 R5 R6 R7",
    "R8 R9 R10",
  ]);
});

test("the plain sort goes by colour or by number, a false joker as its face and the okey last", () => {
  const rack = pieces("K2 Y8 R10 F R2 Y9");
  assert.deepEqual(words(plainGroups(rack, "runs", "Y8")), ["R2 R10", "F Y9", "K2", "Y8"]);
  assert.deepEqual(words(plainGroups(rack, "pairs", "Y8")), ["R2 K2", "F", "Y9", "R10", "Y8"]);
});

test("a saved layout comes back with its gaps and its flipped tiles", () => {
  const layout = layoutOf("R1 . Y8 / . F .");
  layout.slots[2].down = true;
  const saved = readLayout(writeLayout({ hand: 3, at: 99, layout }));
  assert.deepEqual([saved.hand, saved.at, written(saved.layout)], [3, 99, "R1 . Y8 / . F ."]);
  assert.deepEqual(
    piecesOf(saved.layout).map((piece) => piece.down),
    [false, true, false],
  );
});

test("a layout in any other form is ignored", () => {
  for (const text of [null, "", "{}", "0;1;0;", "0;1;2;R1", "0;1;1;<b>", 7])
    assert.equal(readLayout(text), null);
});
