import assert from "node:assert/strict";
import { NO_CAP } from "../../lib/context/cap.ts";
import { composePrimer } from "../../lib/store/primer.ts";
import { PROSE, withStore } from "../support/store.ts";

Deno.test("composePrimer() reads the entries that it shows, and only the first that does not fit", () => {
  const days = Array.from({ length: 100 }, (_, year) => [`journal/${1900 + year}-01-01/120000-e.md`, PROSE]);
  using box = withStore(Object.fromEntries(days));
  const touched = [];
  const store = { folder: box.path(".soul"), shown: ".soul", root: box.root };
  const { entries } = composePrimer(store, 1000, NO_CAP, (path) => touched.push(path));
  assert.deepEqual([entries.length, touched.filter((path) => path.endsWith("-e.md")).length], [4, 5]);
});
