/** Layouts written as text: rows parted by `/`, and `.` for an empty slot. */
import { newPiece } from "../../static/table/rack/layout.js";

export const tiles = (text) => text.split(" ").filter(Boolean);
export const pieces = (text) => tiles(text).map((tile) => newPiece(tile));

export function layoutOf(text) {
  const rows = text.split("/").map(tiles);
  return {
    columns: rows[0].length,
    slots: rows.flat().map((tile) => (tile === "." ? null : newPiece(tile))),
  };
}

export function written({ columns, slots }) {
  return slots
    .map((piece, slot) => (slot && slot % columns === 0 ? "/ " : "") + (piece?.tile ?? "."))
    .join(" ");
}

export function memoryOf(value = null) {
  const memory = {
    value,
    read: () => structuredClone(memory.value),
    write: (next) => {
      memory.value = structuredClone(next);
    },
  };
  return memory;
}
