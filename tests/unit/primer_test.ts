import assert from "node:assert/strict";
import { NO_CAP } from "../../lib/base/cap.ts";
import { composePrimer } from "../../lib/store/primer.ts";
import { PROSE, withStore } from "../support/store.ts";

Deno.test("composePrimer() reads the entries that it shows, and only the first that does not fit", () => {
  const days = Array.from({ length: 100 }, (_, year) => [`journal/${1900 + year}-01-01/120000-e.md`, PROSE]);
  using box = withStore(Object.fromEntries(days));
  const touched = [];
  const store = { folder: box.path(".soul"), shown: ".soul", root: box.root };
  const { entries } = composePrimer(store, 1000, NO_CAP, { touched: (path) => touched.push(path) });
  assert.deepEqual([entries.length, touched.filter((path) => path.endsWith("-e.md")).length], [4, 5]);
});

Deno.test("composePrimer() reads no further entry once its deadline has passed, and gives what it has", () => {
  using box = withStore(Object.fromEntries([1, 2, 3].map((day) => [`journal/2020-01-0${day}.md`, `Day ${day}.`])));
  const store = { folder: box.path(".soul"), shown: ".soul", root: box.root };
  const touched = [];
  const deadline = { hasPassed: () => touched.some((path) => path.endsWith("02.md")) };
  const { entries } = composePrimer(store, 1000, NO_CAP, { deadline, touched: (path) => touched.push(path) });
  assert.deepEqual([entries, touched.at(-1).endsWith("02.md")], [[".soul/journal/2020-01-03.md"], true]);
});
