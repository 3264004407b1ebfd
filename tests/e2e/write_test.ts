import assert from "node:assert/strict";
import { utimesSync, watch } from "node:fs";
import { HUB_TEXT } from "../../lib/project/store_folder.ts";
import { snapshot } from "../support/snapshot.ts";
import { COMMAND } from "../support/soul.ts";
import { HUB, PROSE, undated, withStore } from "../support/store.ts";

const NOTE = ".soul/note.md";
const page = (keys, body = "Old.") => `---\n${keys}\n---\n\n${body}\n`;
const crlf = (text) => text.replaceAll("\n", "\r\n");
const OWN = "# Why\nzOrder: 010 # octal\nowner:\n  name: 'Ann'\nnote: |\n  tags: none";

// What the file holds, the flags, the text, and what it should hold then.
const WRITES = {
  "makes a document": [null, "--title Gauge --tags a,b", "New.", page("title: Gauge\ntags: [a, b]", "New.")],
  "makes one by appending": [null, "--append --title T", "New.", page("title: T", "New.")],
  "keeps the front matter it is given": [null, "", page(OWN, "New."), page(OWN, "New.")],
  "adds the keys it is given": [page("a: b"), "--replace", page(OWN, "New."), page(`a: b\n${OWN}`, "New.")],
  "appends a paragraph": ["Old.", "--append", "New.", "Old.\n\nNew.\n"],
  "continues a list": ["- a\n", "--append", "- b", "- a\n- b\n"],
  "appends to an empty file": ["", "--append", "New.", "New.\n"],
  "takes rules for text": ["Old.\n", "--append", "---\nNew.\n---", "Old.\n\n---\nNew.\n---\n"],
  "replaces only the text": [page(OWN), "--replace", "New.", page(OWN, "New.")],
  "widens tags": [page("tags: [A, 2024]"), "--replace --tags a,c", "New.", page('tags: [A, "2024", c]', "New.")],
  "takes #b for the tag b": [page("tags: [a]"), "--replace --tags #b,b", "Old.", page("tags: [a, b]")],
  "widens a block of tags": [
    page(`tags:\n- a\n# Old\n- b\n${OWN}`),
    "--replace --tags c",
    "New.",
    page(`tags: [a, b, c]\n# Old\n${OWN}`, "New."),
  ],
  "keeps a comment beside the tags": [
    page('tags: ["a #1"] # Short'),
    "--replace --tags b",
    "New.",
    page('tags: ["a #1", b] # Short', "New."),
  ],
  "keeps a key's spelling": [page("Tags: a, b"), "--replace --tags c", "New.", page("Tags: [a, b, c]", "New.")],
  "drops no tag for the text's own": [page("tags: [a]"), "--replace", page("tags: [b]"), page("tags: [a, b]")],
  "keeps CRLF": [crlf(page("a: b")), "--append --tags c", "X\nY", crlf(page("a: b\ntags: [c]", "Old.\n\nX\nY"))],
  "keeps a byte-order mark": [
    "\ufeffOld.\n",
    "--append --tags a",
    "New.",
    `\ufeff${page("tags: [a]", "Old.\n\nNew.")}`,
  ],
  "repeats a short line that is not the last": ["Ok.\n\nNo.\n", "--append", "Ok.", "Ok.\n\nNo.\n\nOk.\n"],
  "closes a fence in a list": ["- ~~~\n  ls", "--append", "New.", "- ~~~\n  ls\n  ~~~\n\nNew.\n"],
  "closes an open fence first": ["```sh\nls\n", "--append", "New.", "```sh\nls\n```\n\nNew.\n"],
};
for (const [behaviour, [before, flags, stdin, after]] of Object.entries(WRITES)) {
  Deno.test(`write ${behaviour}, and a retry changes nothing`, async () => {
    using box = withStore(before === null ? {} : { "note.md": before });
    for (const expected of ["written", "unchanged"]) {
      const { outcome } = await box.json(["write", "note.md", ...flags.split(" ").filter(Boolean)], { stdin });
      assert.deepEqual([outcome, undated(box.read(NOTE))], [expected, after]);
    }
  });
}

const REFUSALS = {
  "overwrite unasked": ["Old.\n", [], /--append.*--replace/],
  "rewrite broken front matter": [page("a: [b"), ["--append", "--tags", "c"], /note\.md:\d+: front matter/],
  "drop tags that are no list": [page("tags:\n  area: db"), ["--append", "--tags", "c"], /tags/],
  "lose Latin-1 bytes": [Buffer.from("A\nCaf\xe9\n", "latin1"), ["--append"], /note\.md:2: .*UTF-8/],
};
for (const [harm, [before, flags, reason]] of Object.entries(REFUSALS)) {
  Deno.test(`write refuses to ${harm}`, async () => {
    using box = withStore({ "note.md": before });
    const files = snapshot(box);
    const { code, stderr } = await box.run(["write", NOTE, ...flags, "New."]);
    assert.deepEqual([code, snapshot(box)], [2, files]);
    assert.match(stderr, reason);
  });
}

const DECISIONS = [
  [[], "use-it", "0001-use-it.md"],
  [["0001-a.md", "0007-b.md", "2026-01-02-c.md"], "use-it.md", "0008-use-it.md"],
  [["009-a.md"], "use-it.md", "010-use-it.md"],
  [["0003-use-it.md"], "use-it.md", "0003-use-it.md"],
  [["0001-a.md"], "0042-use-it.md", "0042-use-it.md"],
  [["0001-a.md"], "2fa.md", "0002-2fa.md"],
  [["0001-a.md"], "README.md", "README.md"],
];
for (const [held, given, expected] of DECISIONS) {
  Deno.test(`beside [${held}], the decision ${given} is ${expected}, on a retry too`, async () => {
    using box = withStore(Object.fromEntries(held.map((name) => [`decisions/${name}`, "Old.\n"])));
    for (const _try of [1, 2]) {
      const { path } = await box.json(["write", `decisions/${given}`, "--append", "New."]);
      assert.equal(path, `.soul/decisions/${expected}`);
    }
  });
}

const LINK = "[A \\[b\\]](sea/new%20one.md)";
const HUBS = {
  "the usual text": [HUB_TEXT, `${HUB_TEXT}- ${LINK}\n`],
  "a list for the folder": ["* [x](sea/x.md)\n\n## End  \n", `* [x](sea/x.md)\n* ${LINK}\n\n## End  \n`],
  "a mark, CRLF and no last line end": ["\ufeff# Ours\r\nText", `\ufeff# Ours\r\nText\r\n\r\n- ${LINK}\r\n`],
  "the link already": ["See [[new one]].\n", "See [[new one]].\n"],
  "an open fence": ["# Ours\n\n```\ncode\n", `# Ours\n\n- ${LINK}\n\`\`\`\ncode\n`],
};
for (const [shape, [before, after]] of Object.entries(HUBS)) {
  Deno.test(`a hub with ${shape} ends with one link and is otherwise as written`, async () => {
    using box = withStore({ "index.md": before });
    for (const _try of [1, 2]) await box.run(["write", "sea/new one.md", "--title", "A [b]", "New."]);
    assert.equal(box.read(HUB), after);
  });
}

Deno.test("a write that runs out of room leaves the old file whole, and no draft", async () => {
  using box = withStore({ "note.md": "Old.\n" });
  const before = snapshot(box);
  const command = ["/bin/sh", "-c", 'trap "" XFSZ; ulimit -f 64; exec "$@"', "sh", ...COMMAND];
  const { code, stderr } = await box.run(["write", NOTE, "--replace"], { command, stdin: `${PROSE}\n`.repeat(1000) });
  assert.deepEqual([code, snapshot(box)], [2, before]);
  assert.match(stderr, /note\.md: was not written/);
});

Deno.test("a kill in mid-write leaves the old text or the new, and a later write tidies up", async () => {
  using box = withStore({ "note.md": "Old.\n" });
  const names = Object.keys(snapshot(box));
  const stdin = `${PROSE}\n\n`.repeat(10_000).trimEnd() + "\n";
  const { child, done } = box.start(["write", NOTE, "--replace"], { stdin });
  const watcher = watch(box.path(".soul"), (_event, name) => name?.endsWith(".tmp") && child.kill("SIGKILL"));
  await done;
  watcher.close();
  assert.ok(["Old.\n", stdin].includes(box.read(NOTE)));
  for (const path of Object.keys(snapshot(box)).filter((name) => name.endsWith(".tmp"))) utimesSync(path, 1, 1);
  assert.equal((await box.run(["write", NOTE, "--replace", "New."])).code, 0);
  assert.deepEqual(Object.keys(snapshot(box)), names);
});
