import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { SILENT, SURFACED, VALID } from "../support/profiles.ts";
import { ENABLED, sandbox } from "../support/sandbox.ts";
import { assertNotice, HOOK, outcomes, project } from "../support/session_start.ts";

Deno.test("a flag beats a variable, then our file, then Loa's, key by key", async () => {
  using box = sandbox({
    ".loa.config.yaml": `${ENABLED}  path: loa.md\n  surface_max_chars: "3"\nother: 1\nother: !theirs 2\n`,
    ...Object.fromEntries(["loa", "own", "env", "arg"].map((name) => [`${name}.md`, `${name} text`])),
  });
  const body = async (args, env) => (await box.run(["load", ...args], { env })).stdout.split("\n")[2];
  assert.equal(await body([]), "loa");
  box.write({ "soul.config.yaml": "soul_identity_doc:\n  path: own.md\n" });
  assert.equal(await body([], { SOUL_PATH: " " }), "own");
  assert.equal(await body([], { SOUL_PATH: "env.md" }), "env");
  assert.equal(await body(["arg.md", "--max-chars", "99"], { SOUL_PATH: "env.md" }), "arg text");
  const { path, origin, max_chars } = (await box.json(["status"])).profile;
  assert.deepEqual([path, origin, max_chars], ["own.md", "soul_identity_doc.path in soul.config.yaml", {
    value: 3,
    origin: "soul_identity_doc.surface_max_chars in .loa.config.yaml",
  }]);
});

const FAULTS = [
  ["soul_identity_doc:\n  enabeld: true\n", /:2: .*enabeld.*enabled/],
  ["soul_identity_dok: {}\n", /:1: .*soul_identity_doc/],
  [`${ENABLED}  schema_mode: harsh\n`, /:3: .*schema_mode.*strict/],
  [`${ENABLED}  surface_max_chars: -1\n`, /:3: .*surface_max_chars/],
  [`${ENABLED}  enabled: false\n`, /:3: .*repeated/],
  ["store:\n  path: .run/store\n", /store/],
  [`${ENABLED}context:\n  soulPath: SOUL.md\n`, /guardrails/],
];
for (const [settings, pattern] of FAULTS) {
  Deno.test(`the settings ${JSON.stringify(settings)} exit 7 and say what is wrong`, async () => {
    using box = project({ "soul.config.yaml": settings }, { git: false });
    const { code, stdout, stderr } = await box.run(["validate"]);
    assert.deepEqual([code, stdout], [7, ""]);
    assert.match(stderr, pattern);
  });
}

Deno.test("other tools' keys, and Loa's test-mode variables, are none of our business", async () => {
  using box = project({ "mono-agent.config.json": '{"runtime": {"model": 1}, "agent": {"colour": "red"}}' });
  const env = { LOA_SOUL_TEST_MODE: "1", BATS_VERSION: "1", LOA_SOUL_TEST_PATH: "other.md", LOA_SOUL_LOG: "other.log" };
  assert.deepEqual([await box.run(HOOK, { env }), outcomes(box)], [SURFACED, ["surfaced"]]);
});

Deno.test("the root is the nearest folder with settings, else the work tree, and never above it", async () => {
  using box = sandbox({ "app/soul.config.yaml": ENABLED, "app/SOUL.md": VALID, "app/src/a": "", "lib/a": "" });
  box.write({ "../soul.config.yaml": ENABLED, "../SOUL.md": VALID });
  const rootOf = async (folder) => (await box.json(["-C", folder, "status"])).root;
  assert.deepEqual([await rootOf("app/src"), await rootOf("lib")], [box.path("app"), box.root]);
  assert.deepEqual(await box.run(HOOK, { cwd: box.path("app/src") }), SURFACED);
  assert.deepEqual(await box.run(HOOK), SILENT);
});

Deno.test("outside git and with no settings, the root is the current folder", async () => {
  using box = sandbox({ "src/a": "" }, { git: false });
  assert.equal((await box.json(["status"], { cwd: box.path("src") })).root, box.path("src"));
});

Deno.test("a linked work tree has its own profile and log", async () => {
  using box = project();
  box.commit();
  box.git("worktree", "add", "trees/next");
  box.write({ "SOUL.md": "Another profile." });
  assert.deepEqual(await box.run(HOOK, { cwd: box.path("trees/next") }), SURFACED);
  assert.deepEqual([box.exists(".run"), box.exists("trees/next/.run")], [false, true]);
});

Deno.test("SOUL_AUDIT_LOG names the log", async () => {
  using box = project();
  const log = join(box.outside, "logs/events.jsonl");
  await box.run(HOOK, { env: { SOUL_AUDIT_LOG: log } });
  assert.deepEqual([outcomes(box, log), outcomes(box)], [["surfaced"], []]);
});

Deno.test("a document may have 8 MiB and settings 256 KiB, and no more", async () => {
  using box = project();
  const padding = (text, bytes) => `${text}\n<!-- ${"x ".repeat(bytes).slice(0, bytes - text.length - 10)} -->`;
  box.write({ "SOUL.md": padding(VALID, 2 ** 23), "soul.config.yaml": ENABLED.padEnd(2 ** 18, "#") });
  assert.deepEqual(await box.run(["load", "--json"]).then(({ code }) => code), 0);
  box.write({ "SOUL.md": padding(VALID, 2 ** 23 + 1) });
  assertNotice(await box.run(HOOK), /8 MiB/);
  box.write({ "soul.config.yaml": ENABLED.padEnd(2 ** 18 + 1, "#") });
  assertNotice(await box.run(HOOK), /256 KiB/);
});

Deno.test("a FIFO in place of the profile or the settings is refused without blocking", async () => {
  using box = sandbox({ "soul.config.yaml": ENABLED });
  execFileSync("mkfifo", [box.path("SOUL.md")]);
  assertNotice(await box.run(HOOK), /not a regular file/);
  assert.deepEqual([(await box.run(["validate"])).code, (await box.run(["load"])).code], [2, 2]);
  execFileSync("mkfifo", [box.path(".loa.config.yaml")]);
  assert.equal((await box.run(["status"])).code, 7);
});
