import assert from "node:assert/strict";
import { judgeTurn, needsFacts } from "../../lib/facts/nudge_policy.ts";

const MINUTE = 60_000;
const NOW = 1000 * MINUTE;
const factsWith = ({ files = 1, committedMs }) => ({
  files: Array(files).fill({}),
  soul_writes: [],
  git: { commits: committedMs ? [{ at: new Date(committedMs).toISOString() }] : [] },
});

Deno.test("needsFacts() only for a new turn of work, half an hour after the last entry or nudge", () => {
  const cases = [
    [{}, false],
    [{ actedMs: NOW }, true],
    [{ actedMs: NOW, clearedMs: NOW }, false],
    [{ actedMs: NOW, wroteMs: NOW - 29 * MINUTE }, false],
    [{ actedMs: NOW, nudgedMs: NOW - 29 * MINUTE, wroteMs: NOW - 90 * MINUTE }, false],
    [{ actedMs: NOW, nudgedMs: NOW - 30 * MINUTE }, true],
  ];
  assert.deepEqual(cases.map(([milestones]) => [milestones, needsFacts(milestones, NOW)]), cases);
});

Deno.test("judgeTurn() nudges for the first changes, and after that only for a new commit", () => {
  const [fresh, nudged] = [{ actedMs: NOW }, { actedMs: NOW, nudgedMs: NOW - 40 * MINUTE }];
  assert.deepEqual(judgeTurn(fresh, factsWith({})), { isDue: true, isUnjournaled: true });
  assert.deepEqual(judgeTurn(fresh, factsWith({ files: 0 })), { isDue: false, isUnjournaled: false });
  assert.deepEqual(judgeTurn(nudged, factsWith({ committedMs: NOW - 50 * MINUTE })), {
    isDue: false,
    isUnjournaled: undefined,
  });
  assert.deepEqual(judgeTurn(nudged, factsWith({ committedMs: NOW })), { isDue: true, isUnjournaled: true });
  assert.deepEqual(judgeTurn({ ...nudged, wroteMs: NOW }), { isDue: false, isUnjournaled: false });
});
