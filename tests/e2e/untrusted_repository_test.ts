import assert from "node:assert/strict";
import { join } from "node:path";
import { LOG, redatedLog } from "../support/logs.ts";
import { SURFACED, VALID, wrapped } from "../support/profiles.ts";
import { ENABLED, sandbox } from "../support/sandbox.ts";
import { assertNotice, contextFor, HOOK, outcomes, payload, project } from "../support/session_start.ts";
import { snapshot } from "../support/snapshot.ts";

Deno.test("a repository's bunfig.toml, .env and git settings run nothing and change nothing", async () => {
  using box = project({
    "bunfig.toml": 'preload = ["./preload.js"]\n',
    "preload.js": 'require("node:fs").writeFileSync("ran", "");\n',
    ".env": "SOUL_PATH=../outside/private.md\nSOUL_AUDIT_LOG=../outside/log\nBUN_OPTIONS=--preload=./preload.js\n",
    "../outside/private.md": "Private.",
  });
  box.git("config", "core.fsmonitor", "echo >ran");
  const before = snapshot(box);
  assert.deepEqual([await box.run(HOOK), await box.run(["load"])], [SURFACED, SURFACED]);
  assert.equal((await box.run(["status"])).code, 0);
  assert.deepEqual([snapshot(box), outcomes(box)], [before, ["surfaced"]]);
});

const setPath = (box, path) => box.write({ "soul.config.yaml": `${ENABLED}  path: ${path}\n` });
const ESCAPES = {
  "a relative path": (box) => setPath(box, "../outside/SOUL.md"),
  "an absolute path": (box) => setPath(box, join(box.outside, "SOUL.md")),
  "a folder whose name starts like the root's": (box) => setPath(box, "../project-two/SOUL.md"),
  "a linked SOUL.md": (box) => box.link("SOUL.md", "../outside/SOUL.md"),
  "a linked folder": (box) => [box.link("docs", box.outside), setPath(box, "docs/SOUL.md")],
  "a link into .git": (box) => box.link("SOUL.md", ".git/SOUL.md"),
};
for (const [name, arrange] of Object.entries(ESCAPES)) {
  Deno.test(`no command reads a profile through ${name}, and the refusal names SOUL_PATH`, async () => {
    const places = ["../outside/SOUL.md", "../project-two/SOUL.md", ".git/SOUL.md"];
    using box = sandbox({ "soul.config.yaml": ENABLED, ...Object.fromEntries(places.map((path) => [path, VALID])) });
    arrange(box);
    assertNotice(await box.run(HOOK), /SOUL_PATH/);
    for (const command of ["load", "validate"]) {
      const { code, stdout } = await box.run([command]);
      assert.deepEqual([code, stdout], [7, ""]);
    }
    assert.equal(box.exists(".run"), false);
  });
}

Deno.test("status names a link, its outside target and SOUL_PATH, which then reaches it", async () => {
  using box = sandbox({ "soul.config.yaml": ENABLED, "../outside/mine.md": VALID });
  const target = join(box.outside, "mine.md");
  box.link("SOUL.md", target);
  const { reason } = (await box.json(["status"])).profile;
  for (const part of ["SOUL.md", target, "SOUL_PATH"]) assert.ok(reason.includes(part), part);
  assert.match((await box.run(HOOK, { env: { SOUL_PATH: target } })).stdout, /Tidepool/);
});

Deno.test("a link that stays inside the root loads under its own name", async () => {
  using box = sandbox({ "soul.config.yaml": ENABLED, "docs/profile.md": VALID });
  box.link("SOUL.md", "docs/profile.md");
  assert.deepEqual(await box.run(HOOK), SURFACED);
});

Deno.test("settings that are linked outside are not read", async () => {
  using box = sandbox({ "SOUL.md": VALID, "../outside/private.yaml": "private_key_name: 1\n" });
  box.link("soul.config.yaml", "../outside/private.yaml");
  const result = await box.run(HOOK);
  assertNotice(result, /outside/);
  assert.doesNotMatch(result.stderr, /private_key_name/);
});

const FILE_TARGETS = ["../outside/victim.json", "../outside/absent", "SOUL.md"];
const FOLDER_TARGETS = ["../outside", ".soul"];
const STATE = [
  ...[".run", ".run/soul-sessions", `${LOG}.pending`, `${LOG}.archive`].map((name) => [name, FOLDER_TARGETS]),
  ...["", ".lock", ".lock-journal", ".lock-wal", ".head", ".torn", ".pending/event.json"]
    .map((suffix) => [LOG + suffix, FILE_TARGETS]),
  ...[
    ".gitignore",
    "soul-cache-session-start-claude.json",
    "soul-sessions/claude-session-1.jsonl",
    "soul-sessions/.expired",
  ]
    .map((name) => [`.run/${name}`, FILE_TARGETS]),
];
for (const [name, targets] of STATE) {
  Deno.test(`with ${name} linked outside or to the soul, the profile is surfaced and nothing is overwritten`, async () => {
    for (const target of targets) {
      using box = project({ "../outside/victim.json": "{}", "../outside/0.jsonl": "", ".soul/index.md": "# Hub\n" }, {
        git: false,
      });
      box.link(name, box.path(target));
      // A torn log and an old one make the writer reach for the files that it seldom needs.
      if (name.startsWith(`${LOG}.`)) {
        box.write({ [LOG]: redatedLog("log-torn.jsonl", name.endsWith("archive") ? 40 : 1) });
      }
      const before = snapshot(box);
      const { code, stdout } = await box.run([...HOOK, "--host", "claude"], { stdin: payload(box, "claude") });
      assert.deepEqual([code, JSON.parse(stdout).hookSpecificOutput.additionalContext.startsWith(wrapped())], [
        0,
        true,
      ]);
      assert.deepEqual(snapshot(box), before);
    }
  });
}

Deno.test("a session id cannot name a file outside the state folder", async () => {
  using box = project();
  const before = snapshot(box);
  for (const session_id of ["/../../../SOUL.md", "x".repeat(5000), "潮\0"]) {
    assert.equal(await contextFor(box, "claude", undefined, { session_id }), wrapped());
  }
  assert.deepEqual(snapshot(box), before);
});

for (const [kind, files] of [["a new .run", {}], ["a .run that an IDE made", { ".run/app.run.xml": "" }]]) {
  Deno.test(`the hook leaves git status clean with ${kind}`, async () => {
    using box = project(files);
    box.commit();
    await contextFor(box, "claude");
    assert.equal(box.git("status", "--porcelain"), "");
  });
}
