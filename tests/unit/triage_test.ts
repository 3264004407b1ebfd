import * as fc from "fast-check";
import assert from "node:assert/strict";
import { appendFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { createTimeline } from "../../lib/facts/timeline.ts";
import { readSession } from "../../lib/hosts/shared/jsonl.ts";
import { FORMATS } from "../support/formats.ts";
import { fuzz } from "../support/fuzz.ts";
import { ROOT, sessionOf } from "../support/random_session.ts";
import { fixturePath, sandbox } from "../support/sandbox.ts";

const timelineOf = (cursors) =>
  JSON.parse(
    JSON.stringify(createTimeline(ROOT, cursors, {}), (_key, value) => value instanceof Map ? [...value] : value),
  );

async function assertSameAsEveryRow(format, path) {
  const everyRow = await readSession({ ...format, triage: () => "read" }, path);
  assert.deepEqual(timelineOf(await readSession(format, path)), timelineOf(everyRow));
}

for (const [name, format] of Object.entries(FORMATS)) {
  Deno.test(`triage never changes what is read from ${name}'s rows`, async () => {
    using box = sandbox({}, { git: false });
    await fuzz(
      fc.asyncProperty(sessionOf(name), async (rows) => {
        box.write({ "t.jsonl": rows });
        await assertSameAsEveryRow(format, box.path("t.jsonl"));
      }),
      300,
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
    await fuzz(
      fc.asyncProperty(sessionOf(name), fc.array(fc.nat(), { maxLength: 4 }), async (rows, cuts) => {
        const bytes = Buffer.from(rows);
        let saved = {};
        for (const end of [...cuts.map((cut) => cut % (bytes.length + 1)).sort((a, b) => a - b), bytes.length]) {
          box.write({ [path]: bytes.subarray(0, end) });
          saved = JSON.parse(JSON.stringify(await readSession(format, path, saved)));
        }
        assert.deepEqual(timelineOf(saved), timelineOf(await readSession(format, path)));
      }),
      100,
    );
  });
}
