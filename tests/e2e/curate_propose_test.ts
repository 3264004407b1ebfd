import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { applyOnly, approve, faults, filesIn, hub, proposals, prose } from "../support/curation.ts";
import { sandbox } from "../support/sandbox.ts";
import { GITHUB_TOKEN } from "../support/secrets.ts";
import { snapshot } from "../support/snapshot.ts";
import { answer, terminalTest } from "../support/terminal.ts";

const STORE = { ".soul/index.md": hub("a.md", "b.md"), ".soul/a.md": "# A\n\nOld.\n", ".soul/b.md": "# B\n\nBee.\n" };
const CONTROLS = /[\0-\x08\x0b-\x1f\x7f-\x9f\u202e]/;

/** A proposal file as a repository could ship it, under the name that soul would give it. */
function plant(box, changes, more = {}) {
  const rows = changes.map(({ name, before, text }) => [name, before, text]);
  const id = createHash("sha256").update(JSON.stringify(rows)).digest("hex").slice(0, 12);
  box.write({
    [`.run/soul-proposals/${id}.json`]: JSON.stringify({ summary: "Tidy", by: "author", changes, ...more }),
  });
  return id;
}

Deno.test("propose takes standard input, show prints the diff, and drop discards it", async () => {
  using box = sandbox(STORE);
  const before = snapshot(box);
  const { id } = await box.json(["curate", "propose", "a", "--summary", "Say it anew"], { stdin: "# A\n\nNew.\n" });
  assert.deepEqual(await proposals(box), [
    { id, summary: "Say it anew", by: "author", paths: [".soul/a.md"], stale: false },
  ]);
  assert.equal(
    (await box.run(["curate", "show", id.slice(0, 4)])).stdout,
    `${id}  Say it anew (proposed in an author's words)\n` +
      "--- .soul/a.md\n+++ .soul/a.md\n@@ -1,3 +1,3 @@\n # A\n \n-Old.\n+New.\n",
  );
  assert.equal((await box.run(["curate", "drop", id])).code, 0);
  assert.deepEqual(await box.run(["curate", "show", id]), {
    code: 2,
    stdout: "",
    stderr: `soul: there is no proposal "${id}": see soul curate\n`,
  });
  assert.deepEqual(snapshot(box), before);
});

terminalTest("a proposal is in neither lookup, the primer nor git until it is applied", async () => {
  using box = sandbox(STORE);
  box.commit();
  const { id } = await box.json(["curate", "propose", "c.md", "# Narwhal\n\nA narwhal."]);
  assert.deepEqual((await box.json(["lookup", "narwhal"])).hits, []);
  assert.doesNotMatch((await box.run(["primer"])).stdout, /narwhal/i);
  assert.equal(box.git("status", "--porcelain"), "");
  await approve(box, ["curate", "apply", id]);
  assert.equal((await box.json(["lookup", "narwhal"])).hits[0].path, ".soul/c.md");
});

terminalTest("a merge keeps tags and unknown keys, repoints links, and lists the survivor once", async () => {
  using box = sandbox({
    ".soul/index.md": hub("a.md", "old/b.md", "c.md"),
    ".soul/a.md": "---\nowner: ops\ntags: [x]\n---\n# A\n",
    ".soul/old/b.md": "---\ntags: [y]\n---\n# B\n",
    ".soul/c.md": "See [b](old/b.md) and [[b]].\n",
  });
  await box.run(["curate", "propose", "a.md", "--remove", "old/b.md", "# Both\n\nFrom [here](old/b.md)."]);
  await applyOnly(box, "Change .soul/a.md, change .soul/c.md, change .soul/index.md, remove .soul/old/b.md");
  assert.deepEqual(filesIn(box), {
    "index.md": hub("a.md", "c.md"),
    "a.md": '---\nowner: ops\ntags: [x, "y"]\n---\n\n# Both\n\nFrom [here](a.md).\n',
    "c.md": "See [b](a.md) and [[a]].\n",
  });
});

const REFUSALS = [
  [["../outside.md", "Text."], /is outside the store/],
  [["a.md", `It is ${GITHUB_TOKEN}.`], /safety\/secret[^]*nothing was proposed/],
  [["a.md", "# A\n\nOld."], /holds this text already/],
  [["a.md"], /the text is empty/],
  [["a.md", "--remove", "index.md", "Text."], /the hub cannot be removed/],
  [["a.md", "--remove", "none.md", "Text."], /file missing/],
  [["a.md", "--remove", "alias.md", "Text."], /is a link to another document/],
  [["alias.md", "--remove", "a.md", "Text."], /is the same file as another/],
  [["a.md/under.md", "Text."], /a file stands where a folder should be/],
];
for (const [args, reason] of REFUSALS) {
  Deno.test(`propose refuses with ${reason}`, async () => {
    using box = sandbox(STORE);
    box.link(".soul/alias.md", "a.md");
    const { code, stdout, stderr } = await box.run(["curate", "propose", ...args]);
    assert.match(stdout + stderr, reason);
    assert.deepEqual([code, stdout.includes(GITHUB_TOKEN), box.exists(".run/soul-proposals")], [2, false, false]);
  });
}

Deno.test("a new near-duplicate is proposed only with --keep-both", async () => {
  const text = prose("twin", 10);
  using box = sandbox({ ...STORE, ".soul/a.md": text });
  assert.match((await box.run(["curate", "propose", "c.md", text])).stdout, /--keep-both[^]*nothing was proposed/);
  assert.equal((await box.run(["curate", "propose", "c.md", "--keep-both", text])).code, 0);
});

Deno.test("over MCP an agent can propose, cannot apply or promote, and never has its requests read as text", async () => {
  using box = sandbox(STORE);
  const { child, done } = box.start(["mcp"], { stdin: null });
  const lines = createInterface({ input: child.stdout });
  let id = 0;
  async function request(method, params) {
    child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: ++id, method, params })}\n`);
    return JSON.parse((await once(lines, "line"))[0]).result;
  }
  const propose = (input) => request("tools/call", { name: "curate_propose", arguments: { path: "a.md", ...input } });
  try {
    await request("initialize", {
      protocolVersion: "2025-06-18",
      capabilities: {},
      clientInfo: { name: "test", version: "1" },
    });
    const names = (await request("tools/list", {})).tools.map(({ name }) => name);
    assert.deepEqual(names.filter((name) => /curate|promote/.test(name)), ["curate_propose"]);
    const empty = await propose({});
    assert.deepEqual([empty.isError, /text is required/.test(empty.content[0].text)], [true, true]);
    await propose({ text: "-" });
    const merge = await propose({ text: "Both.", remove: ["b.md"] });
    const { diff } = await box.json(["curate", "show", merge.structuredContent.id]);
    assert.match(diff, /^\+Both\.$[^]*^--- \.soul\/b\.md\n\+\+\+ \/dev\/null$/m);
    assert.deepEqual([box.read(".soul/a.md"), box.exists(".soul/b.md")], [STORE[".soul/a.md"], true]);
  } finally {
    child.stdin.end();
    await done;
  }
});

terminalTest("a planted proposal that names anything but a document of the store is no proposal", async () => {
  using box = sandbox({ ...STORE, "README.md": "Mine." });
  box.link(".soul/out", box.outside);
  box.link(".soul/readme.md", "../README.md");
  box.link(".soul/loop.md", "loop.md");
  const names = ["../x.md", `${box.outside}/x.md`, "out/x.md", "x.sh", ".git/x.md", "a.md/x.md", "loop.md", "x\0.md"];
  const ids = [
    ...[...names, `${"x".repeat(300)}.md`].map((name) => plant(box, [{ name, before: null, text: "Planted." }])),
    plant(box, [{ name: "readme.md", before: "Mine.", text: null }]),
    plant(box, ["Shown.", "Written."].map((text) => ({ name: "b.md", before: STORE[".soul/b.md"], text }))),
    plant(box, []),
  ];
  const before = snapshot(box);
  for (const id of ids) {
    const { code, screen } = await answer(box, ["curate", "apply", id]);
    assert.deepEqual([code, /there is no proposal/.test(screen)], [2, true], screen);
  }
  assert.deepEqual((await proposals(box)).filter(({ id }) => ids.includes(id)), []);
  assert.deepEqual(snapshot(box), before);
});

Deno.test("a planted proposal puts no control character on the terminal", async () => {
  using box = sandbox(STORE);
  const noise = "\x1b[2J\r\x9b\x07\u202e";
  const id = plant(box, [{ name: "c.md", before: null, text: `Seen${noise}\n` }], { summary: `Tidy${noise}\nMore` });
  plant(box, [{ name: `d${noise}.md`, before: null, text: "Text." }]);
  for (const args of [["list"], ["show", id], ["list", "--json"], ["show", id, "--json"]]) {
    const { stdout } = await box.run(["curate", ...args]);
    assert.match(stdout, /Tidy<U\+001B>\[2J<U\+000D><U\+009B><U\+0007><U\+202E><U\+000A>More/);
    assert.doesNotMatch(stdout, CONTROLS);
  }
});

terminalTest("a planted proposal still has to pass the write gate", async () => {
  using box = sandbox(STORE);
  const id = plant(box, [{ name: "c.md", before: null, text: `It is ${GITHUB_TOKEN}.\n` }]);
  const { code, screen } = await answer(box, ["curate", "apply", id]);
  assert.match(screen, /safety\/secret/);
  assert.deepEqual([code, screen.includes(GITHUB_TOKEN), box.exists(".soul/c.md")], [2, false, false]);
});

Deno.test("an id stands for one diff: a proposal file that was edited is gone", async () => {
  using box = sandbox(STORE);
  const { id } = await box.json(["curate", "propose", "a.md", "Reviewed."]);
  const file = `.run/soul-proposals/${id}.json`;
  box.write({ [file]: box.read(file).replace("Reviewed.", "Swapped.") });
  assert.deepEqual(await proposals(box), []);
});

Deno.test("a planted record of a half-applied change is discarded, not finished", async () => {
  using box = sandbox(STORE);
  const store = { folder: box.outside, shown: ".soul", root: box.outside };
  const changes = [{ name: "x.md", before: null, text: "Planted." }];
  box.write({ ".run/soul-applying.json": JSON.stringify({ stamp: "1-1", store, changes }) });
  const before = snapshot(box);
  assert.deepEqual([await proposals(box), await faults(box), snapshot(box)], [[], [], before]);
});

Deno.test("proposals are not kept behind a link in the state folder", async () => {
  using box = sandbox(STORE);
  box.link(".run/soul-proposals", box.outside);
  const { code, stderr } = await box.run(["curate", "propose", "a.md", "Text."]);
  assert.deepEqual([code, /is a link/.test(stderr), filesIn(box, box.outside)], [7, true, {}]);
});
