import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { measureAccuracy } from "../../scripts/accuracy.ts";
import { fixture } from "../support/sandbox.ts";
import { REPOSITORY } from "../support/soul.ts";

// The held-out lines are for measuring only. Tuning a rule to them would make the manual's figures untrue.
Deno.test("the manual's precision and recall are the measured ones", () => {
  const manual = readFileSync(join(REPOSITORY, "docs/validating.md"), "utf8");
  const published = [...manual.matchAll(/^\| (Errors[a-z ]*?) +\| ([\d.]+) +\| ([\d.]+) +\|$/gm)];
  const measured = measureAccuracy(fixture("lines/held-out.tsv").toString());
  assert.deepEqual(
    measured.map(({ counting, precision, recall }) => [counting, precision.toFixed(2), recall.toFixed(2)]),
    published.map(([, ...cells]) => cells),
  );
});
