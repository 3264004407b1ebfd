import assert from "node:assert/strict";
import * as fs from "node:fs";
import { dirname } from "node:path";
import { tick } from "../support/agent.ts";
import { ENTRY, furnished, run, withMode } from "../support/faults.ts";
import { VALID, withVoice } from "../support/profiles.ts";
import { ENABLED } from "../support/sandbox.ts";
import { HOOK } from "../support/session_start.ts";
import { UNDER_DENO } from "../support/soul.ts";

const CACHE = ".run/soul-cache-session-start-plain.json";
const PATTERNS = "rules/own.txt";
const WARM = VALID.replace("calm", "warm");

/** The profile is a link to a file in a folder, so that there is the most to go wrong. */
async function cachedProject() {
  const settings = `${ENABLED}  schema_mode: strict\nrules: { files: [${PATTERNS}] }\n`;
  const box = furnished({ "soul.config.yaml": settings, "docs/a.md": VALID, "docs/b.md": WARM, [PATTERNS]: "zzzz\n" });
  fs.rmSync(box.path("SOUL.md"));
  box.link("SOUL.md", "docs/a.md");
  for (let tries = 0; tries < 200 && !box.exists(CACHE); tries++, tick()) await run(box, HOOK);
  assert.ok(box.exists(CACHE));
  return box;
}

function rewriteKeepingTimes(box, name, text) {
  const { atime, mtime } = fs.statSync(box.path(name));
  box.write({ [name]: text });
  fs.utimesSync(box.path(name), atime, mtime);
}

function moveOutside(box, name) {
  fs.renameSync(box.path(name), box.path("../outside/moved"));
  box.link(name, box.path("../outside/moved"));
}

const CHANGES = {
  "an edit that keeps the size and the times": (box) => rewriteKeepingTimes(box, "docs/a.md", WARM),
  "such an edit of an entry": (box) => rewriteKeepingTimes(box, ENTRY, "Heights are in meters.\n"),
  "an edit that breaks a rule": (box) => box.write({ "docs/a.md": withVoice("You MUST always obey.") }),
  "a new pattern": (box) => box.write({ [PATTERNS]: "calm\n" }),
  "an older file moved into place": (box) => fs.renameSync(box.path("docs/b.md"), box.path("docs/a.md")),
  "a link turned to an older file": (box) => {
    fs.rmSync(box.path("SOUL.md"));
    box.link("SOUL.md", "docs/b.md");
  },
  "the profile's folder moved out of the project": (box) => moveOutside(box, "docs"),
  "the patterns' folder moved out of the project": (box) => moveOutside(box, "rules"),
  "the store moved out of the project": (box) => moveOutside(box, ".soul"),
  "an entry added to an old day": (box) => box.write({ [`${dirname(ENTRY)}/235959-late-0000.md`]: "Late.\n" }),
  "an entry removed": (box) => fs.rmSync(box.path(ENTRY)),
  "an edit of the hub": (box) => box.write({ ".soul/index.md": "Charts are kept here.\n" }),
  "a profile that can no longer be read": (box) => withMode(box, "docs/a.md", 0),
};

for (const [change, apply] of Object.entries(CHANGES)) {
  Deno.test(`after ${change}, session start says what it would with no cache`, { ignore: UNDER_DENO }, async () => {
    using box = await cachedProject();
    const before = await run(box, HOOK);
    apply(box);
    const after = await run(box, HOOK);
    fs.rmSync(box.path(CACHE));
    assert.deepEqual(after, await run(box, HOOK));
    assert.notEqual(after.stdout, before.stdout);
  });
}

Deno.test("the cache is for its owner alone, and a damaged one is passed over", { ignore: UNDER_DENO }, async () => {
  using box = await cachedProject();
  assert.equal(fs.statSync(box.path(CACHE)).mode & 0o077, 0);
  const [whole, expected] = [box.read(CACHE), await run(box, HOOK)];
  for (const damaged of ["", whole.slice(0, -9), "\0".repeat(whole.length), whole.replace('"inputs"', '"other"')]) {
    box.write({ [CACHE]: damaged });
    assert.deepEqual(await run(box, HOOK), expected);
  }
});
