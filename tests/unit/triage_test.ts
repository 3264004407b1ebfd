import * as fc from "fast-check";
import assert from "node:assert/strict";
import { appendFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { HOSTS } from "../../lib/hosts/hosts.ts";
import { createTimeline } from "../../lib/session/timeline.ts";
import { readSession } from "../../lib/session/transcript.ts";
import { fixturePath, sandbox } from "../support/sandbox.ts";
import { ROWS } from "../support/transcript_rows.ts";

const ROOT = "/home/dev/demo";
const SETTINGS = { seed: 5, numRuns: 300 };

// Text that looks like the rows around it.
const text = fc.array(fc.constantFrom(
  "# pass 1\n# fail 0\n# cancelled 0\n",
  "# fail 1\n",
  "潮",
  "\\",
  "toolCalls",
  "run_in_background",
  '"status":"scheduled"',
  '"status":"success","timestamp":"2020-01-01T00:00:00Z"',
  ',"resultDisplay":{"filePath":"x","isNewFile":true}',
  '},{"id":"',
  '{"secs":0,',
  '{"type":"system"}',
)).map((pieces) => pieces.join(""));
const line = fc.constantFrom(
  "ls",
  "npm test",
  "npm test | tail",
  "rm 潮.ts",
  'echo "\\',
  "\u0001ls",
  "ls ".repeat(200),
);
const action = fc.record({
  kind: fc.constantFrom("prompt", "say", "read", "write", "write", "shell", "shell", "delegate"),
  text,
  line,
  code: fc.constantFrom(0, 0, 1),
  path: fc.constantFrom("a.ts", "潮.ts", 'q"\\.ts').map((name) => `${ROOT}/${name}`),
  isNew: fc.boolean(),
  isDenied: fc.constantFrom(false, false, true),
  tookMs: fc.constantFrom(1, 50, 5000),
});

/** The rows of a session that may have been killed at any point. */
function sessionOf(host) {
  return fc.tuple(fc.array(action, { maxLength: 20 }), fc.nat(4)).map(([actions, lost]) => {
    const rows = ROWS[host]({ id: "one", cwd: ROOT });
    return [{ kind: "open" }, { kind: "prompt", text: "" }, ...actions].flatMap((one, index) => {
      const startMs = Date.UTC(2027, 0, 2) + index * 10_000;
      // Codex writes nothing outside a turn.
      const next = one.kind === "say" && host === "codex" ? rows.prompt({ startMs: startMs + 9000 }) : [];
      return [...rows[one.kind]({ ...one, id: `call-${index}`, startMs, endMs: startMs + one.tookMs }), ...next];
    }).slice(0, -lost || undefined).map((row) => `${JSON.stringify(row)}\n`).join("");
  });
}

const timelineOf = (cursors) =>
  JSON.parse(
    JSON.stringify(createTimeline(ROOT, cursors, {}), (_key, value) => value instanceof Map ? [...value] : value),
  );

async function assertSameAsEveryRow(format, path) {
  const everyRow = await readSession({ ...format, triage: () => "read" }, path);
  assert.deepEqual(timelineOf(await readSession(format, path)), timelineOf(everyRow));
}

for (const { name, loadTranscripts } of HOSTS) {
  const format = await loadTranscripts();

  Deno.test(`triage never changes what is read from ${name}'s rows`, async () => {
    using box = sandbox({}, { git: false });
    await fc.assert(
      fc.asyncProperty(sessionOf(name), async (rows) => {
        box.write({ "t.jsonl": rows });
        await assertSameAsEveryRow(format, box.path("t.jsonl"));
      }),
      SETTINGS,
    );
  });

  Deno.test(`triage changes nothing in ${name}'s recorded session, wherever it stops`, async () => {
    using box = sandbox({}, { git: false });
    const folder = fixturePath(`transcripts/${name}`);
    const file = readdirSync(folder).filter((one) => one.endsWith(".jsonl")).sort()[0];
    for (const row of box.read(join(folder, file)).split(/(?<=\n)/)) {
      appendFileSync(box.path("t.jsonl"), row);
      await assertSameAsEveryRow(format, box.path("t.jsonl"));
    }
  });

  Deno.test(`reading ${name}'s rows in parts, split at any byte, equals reading them at once`, async () => {
    using box = sandbox({}, { git: false });
    const path = box.path("t.jsonl");
    await fc.assert(
      fc.asyncProperty(sessionOf(name), fc.array(fc.nat(), { maxLength: 4 }), async (rows, cuts) => {
        const bytes = Buffer.from(rows);
        let saved = {};
        for (const end of [...cuts.map((cut) => cut % (bytes.length + 1)).sort((a, b) => a - b), bytes.length]) {
          box.write({ [path]: bytes.subarray(0, end) });
          saved = JSON.parse(JSON.stringify(await readSession(format, path, saved)));
        }
        assert.deepEqual(timelineOf(saved), timelineOf(await readSession(format, path)));
      }),
      { ...SETTINGS, numRuns: 100 },
    );
  });
}
