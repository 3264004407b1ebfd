import assert from "node:assert/strict";
import { judgeLines, score } from "../../scripts/accuracy.ts";
import { fixture } from "../support/sandbox.ts";

// These lines are for measuring only: a rule that is tuned to them makes the figures in the manual untrue.
const verdicts = judgeLines(fixture("lines/held-out.tsv").toString());

for (const [counted, precision, recall] of [[["error"], 0.98, 0.6], [["error", "advice"], 0.95, 0.9]]) {
  Deno.test(`on unseen lines, ${counted.join(" and ")} reach precision ${precision} and recall ${recall}`, () => {
    const measured = score(verdicts, counted);
    assert.ok(measured.precision >= precision && measured.recall >= recall, JSON.stringify(measured));
  });
}
