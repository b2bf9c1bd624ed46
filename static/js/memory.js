/** What this browser remembers. A browser may refuse storage, and the table must then play on without it. */

/** Each hand at a running table is a table, and a few evenings' proofs should last. */
const TABLES_KEPT = 150;
const PREFIX = "istaka.";

/**
 * One remembered value.
 * @template T
 */
export class Memory {
  /** @param {string} name */
  constructor(name) {
    this.key = PREFIX + name;
  }

  /** @returns {T | null} */
  read() {
    try {
      return JSON.parse(localStorage.getItem(this.key) ?? "null");
    } catch {
      return null;
    }
  }

  /** @param {T | null} value null forgets it */
  write(value) {
    try {
      if (value === null) localStorage.removeItem(this.key);
      else localStorage.setItem(this.key, JSON.stringify(value));
    } catch {
      // Private mode, or a full disk.
    }
  }
}

/**
 * @param {string} table
 * @param {"layout" | "move" | "witness"} part
 * @returns {Memory<any>}
 */
export function tableMemory(table, part) {
  return new Memory(`${part}.${table}`);
}

/**
 * Note a visit to a table, and forget the tables visited longest ago.
 * @param {string} table
 */
export function visitTable(table) {
  /** @type {Memory<string[]>} */
  const visited = new Memory("tables");
  const tables = [table, ...(visited.read() ?? []).filter((other) => other !== table)];
  for (const old of tables.splice(TABLES_KEPT)) {
    for (const part of /** @type {const} */ (["layout", "move", "witness"]))
      tableMemory(old, part).write(null);
  }
  visited.write(tables);
}
