import assert from "node:assert/strict";
import { NO_CAP } from "../../lib/base/cap.ts";
import { NO_DEADLINE } from "../../lib/base/deadline.ts";
import { composePrimer } from "../../lib/store/primer/primer.ts";
import { readPrimerSources } from "../../lib/store/primer/sources.ts";
import { PROSE, withStore } from "../support/store.ts";

const storeOf = (box) => ({ folder: box.path(".soul"), shown: ".soul", root: box.root });
const runtimeOf = (box) => ({ cwd: box.root, env: box.env, nowMs: Date.now });

Deno.test("readPrimerSources() reads only the newest of many entries, and counts them all", () => {
  const days = Array.from({ length: 100 }, (_, year) => [`journal/${1900 + year}-01-01/120000-e.md`, PROSE]);
  using box = withStore(Object.fromEntries(days));
  const { entries, total, listInputs } = readPrimerSources(storeOf(box), runtimeOf(box), NO_DEADLINE);
  assert.deepEqual([entries[0].name, total], [days.at(-1)[0], 100]);
  assert.equal(listInputs().filter((path) => path.endsWith("-e.md")).length, 16);
});

Deno.test("composePrimer() reads no further entry once its deadline has passed, and names the rest", () => {
  using box = withStore(Object.fromEntries([1, 2, 3].map((day) => [`journal/2020-01-0${day}.md`, `Day ${day}.`])));
  const sources = readPrimerSources(storeOf(box), runtimeOf(box), NO_DEADLINE);
  let asked = 0;
  const { entries, left_out } = composePrimer(storeOf(box), sources, 1000, NO_CAP, { hasPassed: () => asked++ > 0 });
  assert.deepEqual([entries, left_out], [[".soul/journal/2020-01-03.md"], 0]);
});
