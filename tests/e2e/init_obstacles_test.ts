import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chmodSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { sandbox } from "../support/sandbox.ts";
import { snapshot } from "../support/snapshot.ts";
import { COMMAND } from "../support/soul.ts";

const TOKEN = ["ghp", "aB3dE6gH9".repeat(4)].join("_");

async function assertRefused(box, flags, code, pattern, options) {
  const before = snapshot(box, []);
  const result = await box.run(["init", ...flags], options);
  assert.match(result.stderr, pattern);
  assert.deepEqual([result.code, result.stdout, snapshot(box, [])], [code, "", before]);
  assert.ok(!result.stderr.includes(TOKEN));
}

const ANSWERS = [
  ["a blank role", "--role", " "],
  ["a secret in the role", "--role", `Use ${TOKEN}`],
  ["hidden text in the role", "--role", "Pilot\u{e0048}\u{e0049}"],
  ["a blank name", "--name", " "],
  ["a name of two lines", "--name", "a\nb"],
  ["a name of 81 characters", "--name", "a".repeat(81)],
  ["an unknown host", "--install", "emacs"],
];
for (const [what, flag, value] of ANSWERS) {
  Deno.test(`init refuses ${what} and writes nothing`, async () => {
    using box = sandbox();
    await assertRefused(box, [flag, value], 7, new RegExp(flag));
  });
}

const OBSTACLES = [
  ["a file in the store's place", (box) => box.write({ ".soul": "" }), 2, /\.soul is not a folder/],
  ["a store that is linked outside", (box) => box.link(".soul", box.outside), 7, /outside the project/],
  ["a folder in the settings' place", (box) => mkdirSync(box.path("soul.config.yaml")), 7, /soul\.config\.yaml/],
  [
    "an identity set outside",
    (box) => box.write({ "soul.config.yaml": "context: { identityPath: ../outside/a.md }" }),
    7,
    /outside the project/,
  ],
  ["a host's file that does not parse", (box) => box.write({ ".claude/settings.json": "{" }), 2, /settings\.json/],
];
for (const [what, arrange, code, pattern] of OBSTACLES) {
  Deno.test(`init stops at ${what} before it writes anything`, async () => {
    using box = sandbox();
    arrange(box);
    await assertRefused(box, ["--install", "claude"], code, pattern);
  });
}

// Root writes anywhere, unless it gives that power up.
const SETPRIV = spawnSync("sh", ["-c", "command -v setpriv"], { encoding: "utf8" }).stdout.trim();
const IS_ROOT = Deno.uid() === 0;
const command = IS_ROOT ? [SETPRIV, "--bounding-set=-dac_override", ...COMMAND] : COMMAND;
for (const folder of [".", ".soul"]) {
  Deno.test(
    `init stops at a read-only ${folder} before it writes anything`,
    { ignore: IS_ROOT && !SETPRIV },
    async () => {
      using box = sandbox({ ".soul/notes.md": "" });
      chmodSync(box.path(folder), 0o555);
      try {
        await assertRefused(box, [], 2, /is read-only/, { command });
      } finally {
        chmodSync(box.path(folder), 0o755);
      }
    },
  );
}

const STAND_INS = [
  ["a folder", (box, path) => mkdirSync(box.path(path))],
  ["an empty file", (box, path) => box.write({ [path]: "\n" })],
  ["a dangling link", (box, path) => box.link(path, "gone.md")],
  ["a link to outside", (box, path) => box.link(path, join(box.outside, "gone.md"))],
];
for (const path of ["IDENTITY.md", "SOUL.md"]) {
  for (const [what, arrange] of STAND_INS) {
    Deno.test(`init keeps ${what} in the place of ${path}, and says that it cannot be used`, async () => {
      using box = sandbox();
      arrange(box, path);
      const ours = ["soul.config.yaml", ".soul", ".run", path === "SOUL.md" ? "IDENTITY.md" : "SOUL.md"];
      const before = snapshot(box, ours);
      const { code, stdout } = await box.run(["init", "--role", "Pilot."]);
      assert.deepEqual([code, snapshot(box, ours)], [0, before]);
      assert.ok(stdout.includes(`${path} cannot be used as it is`), stdout);
    });
  }
}

Deno.test("init follows links that stay inside the project", async () => {
  using box = sandbox({ "docs/soul.md": "Be blunt.", "docs/me.md": "Pilot." });
  box.link("SOUL.md", "docs/soul.md");
  box.link("IDENTITY.md", "docs/me.md");
  box.link(".soul", "docs");
  assert.doesNotMatch((await box.run(["init"])).stdout, /cannot be used/);
  assert.equal((await box.run(["prompt"])).stdout, "## Core Guardrails\n\nBe blunt.\n\n## Identity\n\nPilot.\n");
  assert.ok(box.exists("docs/index.md"));
});
