import * as fc from "fast-check";
import assert from "node:assert/strict";
import { combinePatterns } from "../../lib/session/checks/line_patterns.ts";
import { SUMMARIES } from "../../patterns/summaries.ts";

const PATTERNS = SUMMARIES.flatMap(({ passed, failed, empty, ran }) => [passed, failed, empty, ran].filter(Boolean));
const lines = fc.constantFrom(
  ...[0, 2].flatMap((n) => [
    `# tests 2\n# pass ${n}\n# fail 0`,
    `Ran 2 tests in 0.1s\n\nOK (skipped=${n})`,
    `${n} passed in 0.1s`,
    `${n} passing (1ms)`,
    `[INFO] Tests run: ${n}, Failures: ${n}, Errors: 0`,
  ]),
  "# cancelled 0",
  "FAIL",
  "not FAIL",
  "",
);

Deno.test("combinePatterns() finds what each summary's pattern finds by itself", async () => {
  const matchAll = combinePatterns(PATTERNS);
  await fc.assert(
    fc.property(fc.array(lines).map((parts) => parts.join("\n")), (text) => {
      const matches = matchAll(text);
      for (const pattern of PATTERNS) {
        const alone = [...text.matchAll(new RegExp(pattern.source, "gm"))].map((one) => one.index + one[0].length);
        assert.deepEqual(matches.get(pattern) ?? [], alone);
      }
    }),
    { seed: 5 },
  );
});

Deno.test("every summary's pattern is multiline and anchored, as combinePatterns() needs", () => {
  assert.deepEqual(PATTERNS.filter(({ source, flags }) => source[0] !== "^" || !/^g?m$/.test(flags)), []);
});
