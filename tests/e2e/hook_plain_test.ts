import assert from "node:assert/strict";
import { LOG } from "../support/logs.ts";
import { SILENT, SURFACED, VALID, withKeys, wrapped } from "../support/profiles.ts";
import { ENABLED, fixture, sandbox, STRICT } from "../support/sandbox.ts";
import { assertFault, assertNotice, HOOK, outcomes, project } from "../support/session_start.ts";
import { snapshot } from "../support/snapshot.ts";

const sample = (name) => fixture(`profile/${name}`);

Deno.test("the plain hook prints and logs on every run, in Loa's envelope, and reads no stdin", async () => {
  using box = project();
  assert.deepEqual([await box.run(HOOK, { stdin: null }), await box.run(HOOK)], [SURFACED, SURFACED]);
  const [{ ts_utc }] = box.events();
  assert.match(ts_utc, /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{6}Z$/);
  const payload = {
    file_path: "SOUL.md",
    schema_version: "1.0",
    schema_mode: "warn",
    identity_for: "this-repo",
    outcome: "surfaced",
    body_byte_size: VALID.length,
    missing_required_sections: [],
    prescriptive_section_hits: [],
    surface_byte_size: wrapped().length,
    truncated: false,
    sanitization_signals: [],
  };
  const envelope = { schema_version: "1.1.0", primitive_id: "L7", event_type: "soul.surface", ts_utc };
  assert.equal(
    box.read(LOG).split("\n")[0],
    JSON.stringify({ ...envelope, prev_hash: "GENESIS", payload, redaction_applied: null }),
  );
  assert.deepEqual(outcomes(box), ["surfaced", "surfaced"]);
});

const WARNINGS = {
  "enc-latin1.md": [/encoding/],
  "head-missing.md": [/\["Voice"\]/],
  "fm-unknown-key.md": [/key/, /\["Discipline"\]/],
  "fm-absent.md": [/front matter/],
  "fm-broken-yaml.md": [/YAML/],
  "fm-only.md": [/\["What I am","What I am not","Voice","Discipline","Influences"\]/],
  "wrap-body-is-path.md": [/sections missing/],
};
for (const [name, patterns] of Object.entries(WARNINGS)) {
  Deno.test(`in warn mode ${name} is surfaced under its warnings`, async () => {
    using box = project({ "SOUL.md": sample(name), "neighbour.txt": "Not the profile." });
    const { stdout } = await box.run(HOOK);
    const lines = stdout.split("\n");
    patterns.forEach((pattern, index) =>
      assert.match(lines[index], new RegExp(`^\\[SCHEMA-WARNING\\] .*${pattern.source}`))
    );
    assert.equal(lines[patterns.length], name === "fm-only.md" ? "" : wrapped().split("\n")[0]);
    assert.doesNotMatch(stdout, /Not the profile/);
    assert.deepEqual(outcomes(box), ["schema-warning"]);
  });
}

Deno.test("a warning never quotes the document", async () => {
  using box = project({ "SOUL.md": `${withKeys("smuggled_key: 1")}\n## Smuggled title\n\nNEVER say smuggled.\n` });
  const [above] = (await box.run(HOOK)).stdout.split("<untrusted-content");
  assert.match(above, /^\[SCHEMA-WARNING\]/);
  assert.doesNotMatch(above, /smuggled/i);
});

const CASES = [
  ["an unquoted version is surfaced", ENABLED, "fm-unquoted-version.md", SURFACED, "surfaced"],
  ["enabled: yes turns the hook on", sample("cfg-enabled-yes.yaml"), "valid-minimal.md", SURFACED, "surfaced"],
  ["strict mode refuses a rule", STRICT, "rule-plain.md", SILENT, "schema-refused"],
  ["strict mode refuses a bad identity_for", STRICT, "fm-bad-identity.md", SILENT, "schema-refused"],
  ["Strict is strict", sample("cfg-mode-capitalised.yaml"), "rule-plain.md", SILENT, "schema-refused"],
];
for (const [sentence, settings, name, result, outcome] of CASES) {
  Deno.test(`with Loa's settings file, ${sentence}, and that is logged`, async () => {
    using box = sandbox({ ".loa.config.yaml": settings, "SOUL.md": sample(name) });
    assert.deepEqual([await box.run(HOOK), outcomes(box)], [result, [outcome]]);
  });
}

Deno.test("two dots inside a file name do not leave the project", async () => {
  using box = sandbox({ ".loa.config.yaml": sample("cfg-dots-in-name.yaml"), "soul..draft.md": VALID });
  assert.equal((await box.run(HOOK)).stdout, `${wrapped(undefined, "soul..draft.md")}\n`);
});

const SILENCES = [
  ["there are no settings", { "SOUL.md": VALID }, {}, /disabled/],
  ["it is disabled", { "SOUL.md": VALID, "soul.config.yaml": ENABLED.replace("true", "false") }, {}, /disabled/],
  ["the file is missing", { "soul.config.yaml": ENABLED }, {}, /missing/],
  ["the file is empty", { "soul.config.yaml": STRICT, "SOUL.md": " \n\n" }, {}, /empty/],
  ["LOA_L7_SURFACED is 1", { "soul.config.yaml": ENABLED, "SOUL.md": VALID }, { LOA_L7_SURFACED: "1" }, /LOA_L7/],
];
for (const [reason, files, env, pattern] of SILENCES) {
  Deno.test(`when ${reason}, the hook prints and creates nothing, and status says why`, async () => {
    using box = sandbox(files);
    const before = snapshot(box, []);
    assert.deepEqual(await box.run(HOOK, { env }), SILENT);
    assert.match((await box.run(["status"], { env })).stdout, pattern);
    assert.equal((await box.json(["status"], { env })).profile.loaded, false);
    assert.deepEqual(snapshot(box, []), before);
  });
}

Deno.test("bad usage and bad settings are one line on stderr, and exit 0", async () => {
  using box = project({ "soul.config.yaml": "soul_identity_doc: [" });
  for (const args of [["hook"], ["hook", "nap"], [...HOOK, "--host", "vim"], [...HOOK, "--loud"]]) {
    assertFault(await box.run(args));
  }
  assertNotice(await box.run(HOOK), /soul\.config\.yaml:1: invalid YAML/);
});

Deno.test("a change to the profile, the settings or the variables shows in the very next run", async () => {
  using box = project({ "other.md": VALID });
  const after = async (files, env) => {
    // Long enough for the hook to trust whatever it remembers of the files as they are.
    await new Promise((resolve) => setTimeout(resolve, 50));
    for (const _ of [1, 2]) await box.run(HOOK);
    box.write(files);
    return (await box.run(HOOK, { env })).stdout;
  };
  assert.match(await after({ "SOUL.md": VALID.replace("Tidepool", "Rockpool") }), /Rockpool/);
  assert.match(await after({}, { SOUL_PATH: "other.md" }), /Tidepool/);
  assert.match(await after({ ".loa.config.yaml": `${ENABLED}  surface_max_chars: 9\n` }), /truncated/);
  assert.equal(await after({ "soul.config.yaml": ENABLED.replace("true", "off ") }), "");
});
