import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { committed, faultsIn, placesOf, sourceOf, stored } from "../support/doctor.ts";
import { sandbox } from "../support/sandbox.ts";

const CODE = {
  "src/queue.ts": sourceOf("queue"),
  "src/keep.ts": sourceOf("keep"),
  "src/my file.ts": sourceOf("spaced"),
  "src/größe.ts": sourceOf("size"),
  "old/a.ts": sourceOf("alpha"),
  "old/b.ts": sourceOf("beta"),
};
const naming = (text) => committed({ "a.md": `# A\n\n${text}\n` }, CODE);
const MISSING = ["a.md:3 stale/missing-path"];

for (
  const [text, path] of [
    ["It lives in `src/queue.ts`.", "src/queue.ts"],
    ["It lives in src/queue.ts.", "src/queue.ts"],
    ["See `./src/queue.ts:12`.", "src/queue.ts"],
    ["Run `deno run src/queue.ts --once`.", "src/queue.ts"],
    ["It lives in `queue.ts`.", "src/queue.ts"],
    ["It lives in `src/my file.ts`.", "src/my file.ts"],
    ["It lives in `src/größe.ts`.", "src/größe.ts"],
    ["They live in `old/`.", "old"],
  ]
) {
  Deno.test(`doctor finds a deleted path in: ${text}`, async () => {
    using box = naming(text);
    box.git("rm", "-rq", path);
    box.commit();
    assert.deepEqual(placesOf(await faultsIn(box)), MISSING);
  });
}

Deno.test("doctor gives the last name of a file renamed twice", async () => {
  using box = naming("It lives in `src/queue.ts`.");
  for (const [from, to] of [["src/queue.ts", "src/jobs.ts"], ["src/jobs.ts", "src/work list.ts"]]) {
    box.git("mv", from, to);
    box.commit();
  }
  const findings = await faultsIn(box);
  assert.deepEqual(placesOf(findings), MISSING);
  assert.match(findings[0].message, /src\/work list\.ts/);
});

Deno.test("doctor gives the new name of a folder", async () => {
  using box = naming("They live in `old/`.");
  box.git("mv", "old", "fresh");
  box.commit();
  const findings = await faultsIn(box);
  assert.deepEqual(placesOf(findings), MISSING);
  assert.match(findings[0].message, /fresh/);
});

Deno.test("doctor reports a link to a renamed file once, with the new name", async () => {
  using box = naming("See [`src/queue.ts`](../src/queue.ts).");
  box.git("mv", "src/queue.ts", "src/jobs.ts");
  box.commit();
  const findings = await faultsIn(box);
  assert.deepEqual(placesOf(findings), ["a.md:3 store/broken-link"]);
  assert.match(findings[0].message, /src\/jobs\.ts/);
});

Deno.test("doctor finds a deletion that is not committed yet", async () => {
  using box = naming("It lives in `src/queue.ts`.");
  rmSync(box.path("src/queue.ts"));
  assert.deepEqual(placesOf(await faultsIn(box)), MISSING);
});

Deno.test("doctor finds a deletion made on a merged branch", async () => {
  using box = naming("It lives in `src/queue.ts`.");
  box.git("checkout", "-qb", "side");
  box.git("rm", "-q", "src/queue.ts");
  box.commit();
  box.git("checkout", "-q", "main");
  box.git("merge", "-q", "--no-ff", "-m", "Merge", "side");
  assert.deepEqual(placesOf(await faultsIn(box)), MISSING);
});

Deno.test("doctor finds a rewritten file until the document changes too", async () => {
  using box = naming("It lives in `src/queue.ts`, beside `src/keep.ts`.");
  box.write({ "src/queue.ts": sourceOf("other"), "src/keep.ts": sourceOf("keep", 43) });
  box.commit();
  assert.deepEqual(placesOf(await faultsIn(box)), ["a.md:3 stale/changed-path"]);
  box.write({ ".soul/a.md": "# A\n\nIt still lives in `src/queue.ts`.\n" });
  assert.deepEqual(placesOf(await faultsIn(box)), []);
  box.commit();
  assert.deepEqual(placesOf(await faultsIn(box)), []);
});

Deno.test("doctor leaves a file that was rewritten and put back alone", async () => {
  using box = naming("It lives in `src/queue.ts`.");
  for (const word of ["other", "queue"]) {
    box.write({ "src/queue.ts": sourceOf(word) });
    box.commit();
  }
  assert.deepEqual(placesOf(await faultsIn(box)), []);
});

Deno.test("doctor counts a line that is edited again and again once, and indentation not at all", async () => {
  using box = naming("It lives in `src/queue.ts`.");
  for (const word of ["a", "b", "c", "d", "e"]) {
    box.write({ "src/queue.ts": sourceOf(word, 8) + CODE["src/queue.ts"].replaceAll("export", "  export") });
    box.commit();
  }
  assert.deepEqual(placesOf(await faultsIn(box)), []);
});

Deno.test("doctor finds a file that has tripled, though the document has been moved since", async () => {
  using box = naming("It lives in `src/queue.ts`.");
  box.write({ "src/queue.ts": sourceOf("queue", 120) });
  box.commit();
  box.git("mv", ".soul/a.md", ".soul/b.md");
  box.write({ ".soul/index.md": "[[b]]\n" });
  box.commit();
  const findings = await faultsIn(box);
  assert.deepEqual(placesOf(findings), ["b.md:3 stale/changed-path"]);
  assert.match(findings[0].message, /0 of its 40 lines are gone and 80 are new/);
});

Deno.test("doctor follows a path that was a file, then a folder, and then moved", async () => {
  using box = committed({ "a.md": "# A\n\nRun `bin/tool`.\n" }, { "bin/tool": sourceOf("tool") });
  box.git("rm", "-q", "bin/tool");
  box.write({ "bin/tool/main.ts": sourceOf("main") });
  box.commit();
  box.git("mv", "bin/tool", "cli");
  box.commit();
  assert.deepEqual(placesOf(await faultsIn(box)), MISSING);
});

Deno.test("doctor leaves history, addresses and paths that never existed alone", async () => {
  using box = committed({
    "a.md": "# A\n\nAdd `src/future.ts` and/or read https://example.com/src/queue.ts first.\n",
    "b.md": "---\nstatus: superseded\n---\n# B\n\nIt lives in `src/queue.ts`.\n",
    "archive/plan.md": "# Plan\n\nStart with `src/queue.ts`.\n",
    "journal/2027-01-02.md": "# Saturday\n\nEdited `src/queue.ts`.\n",
  }, CODE);
  box.git("rm", "-q", "src/queue.ts");
  box.commit();
  box.write(stored({ "c.md": "# C\n\nWe removed `src/queue.ts`.\n\n[[a]] [[b]] [[plan]]\n" }));
  box.commit();
  assert.deepEqual(placesOf(await faultsIn(box)), []);
});

for (const [what, git] of [["without git", false], ["before the first commit", true]]) {
  Deno.test(`doctor checks the rest ${what}`, async () => {
    using box = sandbox(stored({ "a.md": "# A\n\n`src/queue.ts` and [it](gone.md)\n" }), { git });
    assert.deepEqual(placesOf(await faultsIn(box)), ["a.md:3 store/broken-link"]);
  });
}

Deno.test("doctor uses the history that a shallow clone has", async () => {
  using box = naming("It lives in `src/queue.ts`.\n\nOr in `old/a.ts`.");
  for (const path of ["old/a.ts", "src/queue.ts"]) {
    box.git("rm", "-q", path);
    box.commit();
  }
  const cwd = `${box.outside}/a clone`;
  box.git("clone", "-q", "--depth=2", `file://${box.root}`, cwd);
  assert.deepEqual(placesOf(await faultsIn(box, { cwd })), MISSING);
});

Deno.test("doctor finds a deletion in a clone that lacks old files' content", async () => {
  using box = naming("It lives in `src/queue.ts`.");
  box.git("rm", "-q", "src/queue.ts");
  box.write({ "src/fresh.ts": sourceOf("fresh") });
  box.commit();
  box.git("config", "uploadpack.allowFilter", "true");
  const cwd = `${box.outside}/clone`;
  box.git("clone", "-q", "--filter=blob:none", `file://${box.root}`, cwd);
  assert.deepEqual(placesOf(await faultsIn(box, { cwd })), MISSING);
});

Deno.test("doctor takes a file that is now ignored for a local one", async () => {
  using box = committed({ "a.md": "# A\n\nRun `start.sh`.\n\nSet it in `local.json`.\n" }, {
    "local.json": "{}\n",
    "start.sh": "true\n",
  });
  box.git("rm", "-q", "local.json", "start.sh");
  box.write({ ".gitignore": "local.json\n" });
  box.commit();
  assert.deepEqual(placesOf(await faultsIn(box)), MISSING);
});

Deno.test("doctor does not mistake a folder at the root for a deleted one beside the document", async () => {
  using box = committed({ "a.md": "# A\n\nLook in `tools/`.\n" }, { "tools/a.sh": "a\n", ".soul/tools/b.sh": "b\n" });
  box.git("rm", "-rq", ".soul/tools");
  box.commit();
  assert.deepEqual(placesOf(await faultsIn(box)), []);
});

Deno.test("doctor reads paths from the root of a project inside a larger repository", async () => {
  using box = sandbox({
    "my app/soul.config.yaml": "store: { path: .soul }\n",
    "my app/.soul/index.md": "# Hub\n\nIt lives in `src/queue.ts`.\n",
    "my app/src/queue.ts": sourceOf("queue"),
  });
  box.commit();
  box.git("rm", "-q", "my app/src/queue.ts");
  box.commit();
  assert.deepEqual(placesOf(await faultsIn(box, { cwd: box.path("my app") })), ["index.md:3 stale/missing-path"]);
});

Deno.test("doctor says so when git cannot be run", async () => {
  using box = naming("It lives in `src/queue.ts`.");
  const { findings } = await box.json(["doctor"], { env: { PATH: box.outside } });
  assert.match(findings.find(({ rule }) => rule === "setup/git").message, /nothing was checked against the code/);
});
