import assert from "node:assert/strict";
import { dirname } from "node:path";
import { startAgent } from "../support/agent.ts";
import {
  assertHooksWork,
  assertReadsWork,
  assertRefused,
  callTool,
  ENTRY,
  furnished,
  readOnly,
  run,
  runHook,
  runStop,
  withMode,
} from "../support/faults.ts";
import { VALID } from "../support/profiles.ts";
import { sandbox } from "../support/sandbox.ts";
import { appendToTranscript } from "../support/session_start.ts";
import { snapshot } from "../support/snapshot.ts";

const JOURNAL = ["journal", "--title", "Datum", "The datum is lowest tide."];

for (const hasState of [false, true]) {
  Deno.test(`a read-only project ${hasState ? "with" : "without"} state is read, and refuses each write`, async () => {
    using box = furnished();
    if (hasState) await Promise.all([runHook(box, "session-start", { host: "codex" }), run(box, JOURNAL)]);
    const event = (await run(box, ["audit", "payload", "SOUL.md"])).stdout;
    const agent = startAgent(box, "claude").turn(({ write }) => write("src/a.ts"));
    using _ = readOnly(box);
    const before = snapshot(box, []);
    await assertHooksWork(box);
    await assertReadsWork(box);
    assert.equal((await runStop(box, agent)).stdout, "");
    const fault = /\.run\S*: .*(?:permission denied|cannot be written)/;
    for (const args of [JOURNAL, ["write", "a.md", "Text."], ["audit", "emit", "soul.surface", event]]) {
      assertRefused(await run(box, args), fault);
    }
    assertRefused(await run(box, ["install", "claude"]), /\.claude\/settings\.json: .*permission denied/);
    const { isError, content } = await callTool(box, "journal", { title: "Datum", text: "Lowest tide." });
    assert.deepEqual([isError, fault.test(content[0].text)], [true, true]);
    assert.deepEqual(snapshot(box, []), before);
  });
}

Deno.test("init in a read-only folder names the file and the cause", async () => {
  using box = sandbox();
  using _ = readOnly(box);
  assertRefused(await run(box, ["init", "--yes"]), /^soul: [\w.]+: .*(?:is read-only|permission denied)/);
});

Deno.test("a lock file that cannot be written is not taken for a lock that is held", async () => {
  using box = furnished({ ".run/soul-store.lock": "" });
  using _ = withMode(box, ".run/soul-store.lock", 0o444);
  assertRefused(await run(box, JOURNAL), /soul-store\.lock: cannot be written/);
});

Deno.test("a state folder that cannot be read costs no context and no answer", async () => {
  using box = furnished({ ".run/.gitignore": "*\n" });
  using _ = withMode(box, ".run", 0);
  await assertHooksWork(box);
  await assertReadsWork(box);
  assertRefused(await run(box, ["audit", "verify"]), /soul-events\.jsonl: permission denied/);
});

Deno.test("a store that cannot be read does not cost the profile", async () => {
  using box = furnished();
  using _ = withMode(box, ".soul", 0);
  await assertHooksWork(box);
  assert.match((await runHook(box, "session-start")).stderr, /\.soul\S*: permission denied/);
  for (const args of [["primer"], JOURNAL]) assertRefused(await run(box, args), /\.soul\S*: .*permission denied/);
});

for (
  const [what, name, mode] of [["file", ENTRY, 0], ["folder", dirname(ENTRY), 0], [
    "folder's files",
    dirname(ENTRY),
    0o444,
  ]]
) {
  Deno.test(`the journal goes on without a ${what} that cannot be read`, async () => {
    using box = furnished({ ".soul/journal/2020-01-01/010101-units-1a2b.md": "Depths are in metres.\n" });
    using _ = withMode(box, name, mode);
    assert.equal((await run(box, JOURNAL)).code, 0);
    for (const args of [["primer"], ["lookup", "metres"], ["hook", "session-start"]]) {
      assert.match((await run(box, args)).stdout, /Depths/);
    }
  });
}

Deno.test("validate reports a folder and a file that it cannot read, and checks the rest", async () => {
  using box = sandbox({
    "closed/SOUL.md": VALID,
    "ignored/SOUL.md": VALID,
    "open/SOUL.md": VALID,
    "open/.gitignore": "",
    "private/SOUL.md": VALID,
    ".gitignore": "ignored/\n",
  });
  using modes = new DisposableStack();
  for (const name of ["closed", "ignored", "open/.gitignore", "private/SOUL.md", ".git"]) {
    modes.use(withMode(box, name, 0));
  }
  const { code, stdout } = await run(box, ["validate", ".", "--json"]);
  const { files, findings } = JSON.parse(stdout);
  assert.deepEqual([code, files], [2, 3]);
  assert.deepEqual(
    findings.filter(({ severity }) => severity === "error").map(({ path, message }) => `${path} ${message}`),
    ["closed", "private/SOUL.md"].map((path) => `${path} cannot be read: permission denied (EACCES)`),
  );
});

Deno.test("facts goes on past files and folders that it cannot read", async () => {
  using box = furnished();
  startAgent(box, "claude").turn(({ shell, write }) => {
    write("closed/a.ts");
    shell("rm src/b.ts; echo key > private.txt");
  });
  box.write({ "../home/.gemini/tmp/other/.project_root": box.outside });
  using modes = new DisposableStack();
  for (const name of ["closed", "private.txt", "../home/.gemini/tmp/other"]) modes.use(withMode(box, name, 0));
  const { files } = JSON.parse((await run(box, ["facts", "--json"])).stdout);
  assert.deepEqual(files.map(({ change, path }) => `${change} ${path}`), ["added private.txt", "deleted src/b.ts"]);
});

Deno.test("a git folder that cannot be read costs only git's part", async () => {
  using box = furnished();
  using _ = withMode(box, ".git", 0);
  await assertHooksWork(box);
  await assertReadsWork(box);
  assert.equal((await run(box, JOURNAL)).code, 0);
});

Deno.test("Gemini gets its context, once, though its transcript cannot be read", async () => {
  using box = furnished();
  appendToTranscript(box, {});
  using _ = withMode(box, "../home/transcript.jsonl", 0);
  const prompt = () => runHook(box, "session-start", { host: "gemini", event: "BeforeAgent" });
  const { stdout, stderr } = await prompt();
  assert.match(stdout, /Plain and calm/);
  assert.match(stderr, /transcript\.jsonl: cannot be read/);
  assert.equal((await prompt()).stdout, "");
});
