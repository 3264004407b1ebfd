// The store and the state folder, in checkouts that are sparse, that ignore things, or that a sandbox has touched.
import assert from "node:assert/strict";
import { mkdirSync, statSync } from "node:fs";
import { faults, hub, proposals } from "../support/curation.ts";
import { sandbox } from "../support/sandbox.ts";
import { editPayload, HOOK, payload } from "../support/session_start.ts";
import { snapshot } from "../support/snapshot.ts";
import { HUB, leaveChanges, withStore } from "../support/store.ts";

const JOURNAL = ["journal", "--title", "Ebb", "From the table."];
const unseen = (box) => box.git("status", "--porcelain", "-uall").split("\n").filter((line) => line.includes(".run/"));
const modeOf = (box, path) => statSync(box.path(path)).mode & 0o777;

function sparse(...folders) {
  const notes = {
    "index.md": hub("gauge.md", "decisions/"),
    "gauge.md": "See [it](../far/a.txt).\n",
    "decisions/0001-a.md": "A.\n",
  };
  const box = withStore(notes, { "soul.config.yaml": "", "far/a.txt": "1\n", "src/a.js": "1\n" });
  box.commit();
  box.git("sparse-checkout", "set", "--cone", ...folders);
  return box;
}

Deno.test("a store that a sparse checkout leaves out is not started afresh, and status says so", async () => {
  using box = sparse("src");
  const before = snapshot(box);
  for (const args of [JOURNAL, ["write", "gauge.md", "New."], ["init", "--yes"]]) {
    const { code, stderr } = await box.run(args);
    assert.deepEqual([code, snapshot(box)], [2, before]);
    assert.match(stderr, /git sparse-checkout add \.soul\n/);
  }
  const stdin = editPayload(box, "claude", { path: HUB, content: "New." });
  assert.match((await box.run(["hook", "pre-write", "--host", "claude"], { stdin })).stdout, /sparse-checkout add/);
  assert.match((await box.json(["status"])).warnings.join(), /sparse checkout leaves out/);
});

Deno.test("a decision's number is not taken again while its folder is left out", async () => {
  using box = sparse(".soul/journal");
  assert.deepEqual([(await box.run(["write", "decisions/b", "B."])).code, (await box.run(JOURNAL)).code], [2, 0]);
});

Deno.test("a link to a file that a sparse checkout leaves out is not broken", async () => {
  using box = sparse(".soul", "src");
  assert.deepEqual([await faults(box), (await box.run(JOURNAL)).code], [[], 0]);
});

for (
  const [what, plant] of [["folder", (box) => mkdirSync(box.path("src/.git"))], [
    "file",
    (box) => box.write({ "src/.git": "" }),
  ]]
) {
  Deno.test(`an empty .git ${what} is not the top of a repository`, async () => {
    using box = withStore({ "gauge.md": "It reads in centimetres.\n" }, { "src/a.js": "" });
    plant(box);
    const cwd = box.path("src");
    assert.equal((await box.json(["lookup", "centimetres"], { cwd })).hits.length, 1);
    assert.match(box.read((await box.json(JOURNAL, { cwd })).path), /^branch: main$/m);
    assert.equal(box.exists("src/.soul"), false);
  });
}

/** Leaves every kind of state that needs no terminal. */
async function makeState(box) {
  await box.run(["hook", "stop", "--host", "claude"], { stdin: leaveChanges(box, "claude") });
  await box.run([...HOOK, "--host", "claude"], { stdin: payload(box, "claude") });
  await box.run([
    "audit",
    "emit",
    "soul.validate",
    '{"file_path":"a","schema_mode":"warn","outcome":"valid"}',
    ".run/own[1].log",
  ]);
  for (const args of [["write", "a.md", "Text."], ["lookup", "text"], ["curate", "propose", "a.md", "New."]]) {
    assert.equal((await box.run(args)).code, 0);
  }
}

for (const held of [undefined, "", "*\t", "*.log", "*.log\r\n!*\r\n", "*\n!soul-*\n", "/.gitignore*\n/soul-*\n"]) {
  Deno.test(`no state reaches git when .run/.gitignore holds ${JSON.stringify(held)}`, async () => {
    using box = withStore({}, held === undefined ? {} : { ".run/.gitignore": held });
    box.commit();
    const git = snapshot(box, [".run", ".soul", "src", box.home]);
    await makeState(box);
    const text = box.read(".run/.gitignore");
    await makeState(box);
    assert.deepEqual(snapshot(box, [".run", ".soul", "src", box.home]), git);
    assert.deepEqual(unseen(box).filter((line) => line !== " M .run/.gitignore"), []);
    assert.deepEqual([text.startsWith(held ?? ""), box.read(".run/.gitignore")], [true, text]);
  });
}

for (
  const [whose, files] of [["a new folder", {}], ["a folder that ignored everything", { ".run/.gitignore": "*\n" }]]
) {
  Deno.test(`run configurations are not hidden in ${whose}`, async () => {
    using box = withStore({}, files);
    await box.run(JOURNAL);
    box.write({ ".run/App.run.xml": "", ".run/soul-index-all.run.xml": "" });
    assert.deepEqual(unseen(box), ["?? .run/App.run.xml", "?? .run/soul-index-all.run.xml"]);
  });
}

Deno.test("a pattern that git tracks, or that covers another tool's files, is left as it is", async () => {
  for (
    const arrange of [(box) => box.write({ ".run/other.json": "{}" }), (box) => box.git("add", "-f", ".run/.gitignore")]
  ) {
    using box = withStore({}, { ".run/.gitignore": "*\n" });
    arrange(box);
    await box.run(JOURNAL);
    assert.equal(box.read(".run/.gitignore"), "*\n");
  }
});

Deno.test("only its owner can read state that holds commands or text, or a new ~/.claude.json", async () => {
  using box = withStore();
  box.commit();
  await makeState(box);
  await box.run(["install", "claude", "--user", "--mcp"]);
  const state = Object.keys(snapshot(box, [])).filter((path) =>
    /\.read\.json$|\.sqlite$|proposals\/|\.claude\.json$/.test(path)
  );
  assert.deepEqual(state.map((path) => modeOf(box, path)), Array(4).fill(0o600));
});

Deno.test("the title of a note that git ignores stays out of the hub, and the note is no orphan", async () => {
  using box = withStore({}, { ".gitignore": ".soul/private/\n" });
  const before = box.read(HUB);
  assert.equal((await box.run(["write", "private/pay.md", "--title", "Pay dispute", "Not for git."])).code, 0);
  assert.deepEqual([box.read(HUB), await faults(box), await proposals(box)], [before, [], []]);
  assert.equal((await box.json(["lookup", "dispute"])).hits.length, 1);
});

Deno.test("a store that git ignores is reported by doctor and status, and its hub still links", async () => {
  using box = sandbox({ ".gitignore": ".*/\n" });
  await box.run(["write", "a.md", "Text."]);
  assert.match(box.read(HUB), /\(a\.md\)/);
  assert.deepEqual(await faults(box), [".soul setup/ignored-store"]);
  assert.match((await box.json(["status"])).warnings.join(), /git ignores \.soul/);
});
