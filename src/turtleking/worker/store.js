// Records and logs in IndexedDB. What is `packed` is stored as it comes, and only store.py reads it.
import { openDB } from "../vendor/idb/index.js";

const STRICT = { durability: "strict" };
// Version 1 had these in place of `records`. They are emptied by the commit that replaces them.
const OLD_STORES = ["games", "notes"];
/** @param {string} id */
const linesOf = (id, after = 0) => IDBKeyRange.bound([id, after + 1], [id, Infinity]);
/** @type {Promise<any> | null} */
let opening = null;

function open() {
  const forget = () => {
    opening = null;
  };
  opening ??= openDB("turtleking", 2, {
    /** @param {any} db @param {number} oldVersion */
    upgrade(db, oldVersion) {
      if (oldVersion < 1) for (const name of [...OLD_STORES, "lines"]) db.createObjectStore(name);
      const records = db.createObjectStore("records", { keyPath: "key" });
      records.createIndex("terms", "terms", { multiEntry: true });
    },
    /** @param {number} _old @param {number} _new @param {any} event */
    blocking(_old, _new, event) {
      event.target.close();
      forget();
    },
    terminated: forget,
  });
  return opening;
}

/** @param {any} db @param {string[]} names @param {(...stores: any[]) => Promise<void>} work */
async function change(db, names, work) {
  const transaction = db.transaction(names, "readwrite", STRICT);
  const working = work(...names.map((name) => transaction.objectStore(name))).catch((error) => {
    if (!transaction.error) transaction.abort();
    throw transaction.error ?? error;
  });
  const ends = await Promise.allSettled([working, transaction.done]);
  const failed = ends.find((end) => end.status === "rejected");
  if (failed) throw transaction.error ?? failed.reason;
}

/** The revision is checked in the transaction that writes, so two tabs cannot diverge.
 * @param {any} records @param {any} lines @param {any[]} writes */
async function write(records, lines, writes) {
  for (const { key, id, expected, record, kept, entries } of writes) {
    if (((await records.get(key))?.revision ?? null) !== expected)
      throw new DOMException("", "Conflict");
    if (kept !== null) await lines.delete(linesOf(id, kept));
    await Promise.all([
      record ? records.put({ key, ...record }) : records.delete(key),
      ...entries.map(async (/** @type {any[]} */ entry) => lines.add(entry, [id, entry[0]])),
    ]);
  }
}

/** @type {Record<string, (db: any, fields: any) => Promise<unknown>>} */
const methods = {
  /** Each search has either a `key`, or a `term` that the records are indexed by. */
  async find(db, { searches }) {
    const { store } = db.transaction("records");
    const found = searches.map(async (/** @type {any} */ { key, term }) => {
      const records = await (key ? store.getAll(key) : store.index("terms").getAll(term));
      return records.map((/** @type {any} */ record) => record.packed);
    });
    return Promise.all(found);
  },

  async log(db, { key, id, revision }) {
    const transaction = db.transaction(["records", "lines"]);
    if ((await transaction.objectStore("records").get(key))?.revision !== revision)
      throw new DOMException("", "Conflict");
    return transaction.objectStore("lines").getAll(linesOf(id));
  },

  commit: (db, { writes }) =>
    change(db, ["records", "lines"], (records, lines) => write(records, lines, writes)),

  async readOld(db) {
    const transaction = db.transaction([...OLD_STORES, "lines"]);
    const [games, notes, lines] = [...OLD_STORES, "lines"].map((x) => transaction.objectStore(x));
    const rows = (await games.getAll()).map(async (/** @type {any} */ { id, head }) => ({
      row: head,
      log: await lines.getAll(linesOf(id)),
    }));
    const [keys, texts] = await Promise.all([notes.getAllKeys(), notes.getAll()]);
    return { games: await Promise.all(rows), keys, texts };
  },

  /** `dropped` are the ids whose lines are no game's log. */
  replaceOld: (db, { writes, dropped }) =>
    change(db, ["records", "lines", ...OLD_STORES], async (records, lines, games, notes) => {
      if (!((await games.count()) + (await notes.count()))) return; // Another tab was first.
      await write(records, lines, writes);
      for (const id of dropped) await lines.delete(linesOf(id));
      await Promise.all([games.clear(), notes.clear()]);
    }),
};

/** @param {string} call */
export async function bridge(call) {
  const { method, ...fields } = JSON.parse(call);
  try {
    return JSON.stringify({ value: await methods[method](await open(), fields) });
  } catch (error) {
    const { name } = /** @type {Error} */ (error);
    // Safari may lose its connection while the phone sleeps. The next call opens a new one.
    if (name !== "Conflict") opening = null;
    return JSON.stringify({ failure: name });
  }
}
