import assert from "node:assert/strict";
import { HUB_TEXT } from "../../lib/project/store_folder.ts";
import { snapshot } from "../support/snapshot.ts";
import { COMMAND } from "../support/soul.ts";
import { HUB, PROSE, undated, withStore } from "../support/store.ts";

const NOTE = ".soul/note.md";
const page = (keys, body = "Old.") => `---\n${keys}\n---\n\n${body}\n`;
const crlf = (text) => text.replaceAll("\n", "\r\n");
const OWN = "# Why\nzOrder: 010 # octal\nowner:\n  name: 'Ann'\nnote: |\n  tags: none";

const TABLE = "| a | b |\n|---|---|\n| 1 | 2 |\n";
const BETWEEN_RULES = {
  "a heading": "---\n## Summary of the outage\n---\n\nWe restarted it.",
  "a labelled sentence": "---\n\nMorning: fixed the walrus bug.\n\n---\n\nAfternoon: nothing.",
  "a heading and a label": "---\n## Meeting\nDecided: wait\n---\nMore.",
  "a label right below the rule": "---\nRoot cause: the clock was mocked\n---\nSee above.",
  "a lower-case label": "# Log\n\n---\n\nnpm: the install fails, so pin it.\n\n---\nMore.",
  "a sentence with a colon": "---\nWhat we learned that day: little\n---\nMore.",
  "wrapped prose": "---\nnote: we restarted it\nand it came back.\n---\nMore.",
  "a list": "---\n- one\n- two\n---\nMore.",
};
const HEADS = {
  "a title and front matter": "# Title\n\n---\nowner: ops\n---",
  "an underlined title and front matter": "Title\n=====\n\n---\nowner: ops\n---",
  "a licence comment and front matter": "<!--\nLicensed under MIT.\n-->\n---\nTitle: T\ntags: [a]\n---",
  "blank lines and front matter": "\n\n---\n\nTitle: T\n\n---",
  "front matter that ends in dots": "---\nowner: ops\n...",
  "front matter marked as YAML": "---yaml\nowner: ops\n---",
  "front matter in braces": '---\n{\n  "owner": "ops"\n}\n---',
  "front matter in TOML": '+++\ntitle = "T"\n+++',
  "capitalised keys and a comment": "---\n# Ours\nAuthor: Ops\nDate of last review: 2020\n---",
  "a title and capitalised keys": "# T\n\n---\nStatus: accepted\n---",
  "a badge and a key with a colon": "[![a](b)](c)\n---\nog:title: T\n---",
  "Jekyll's empty front matter": "---\n---",
  "front matter in JSON": '{\n  "title": "T"\n}',
  "broken front matter": "---\ntitle: [T\noops\n---",
};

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
  "repeats a long line that is not the last": [`${PROSE}\n\nNo.\n`, "--append", PROSE, `${PROSE}\n\nNo.\n\n${PROSE}\n`],
  "nests an item that is also the last": ["- a\n", "--append", "  - a", "- a\n  - a\n"],
  "continues a numbered list past blank lines": ["1. a\n   b\n\n\n", "--append", "2. c", "1. a\n   b\n2. c\n"],
  "starts a list of another kind apart": ["- a\n", "--append", "1. b", "- a\n\n1. b\n"],
  "continues a table": [`${TABLE}\n`, "--append", "| 3 | 4 |", `${TABLE}| 3 | 4 |\n`],
  "continues a table with no outer bars": ["a | b\n--|--\n", "--append", "3 | 4", "a | b\n--|--\n3 | 4\n"],
  "continues a table below a line": [`See:\n${TABLE}`, "--append", "| 3 | 4 |", `See:\n${TABLE}| 3 | 4 |\n`],
  "continues a quoted table": ["> |a|\n> |-|\n", "--append", "> |b|", "> |a|\n> |-|\n> |b|\n"],
  "appends as text a key that would lose its value": [
    page("a: b"),
    "--append",
    page("a: c", "New."),
    `${page("a: b")}\n${page("a: c", "New.")}`,
  ],
  "leaves keys under their heading": [
    "Old.\n",
    "--append",
    `# Monday\n${page("a: c")}`,
    `Old.\n\n# Monday\n${page("a: c")}`,
  ],
  "starts a second table apart": [TABLE, "--append", TABLE.replace("a", "c"), `${TABLE}\n${TABLE.replace("a", "c")}`],
  "keeps prose out of a table": [TABLE, "--append", "Use a | b.", `${TABLE}\nUse a | b.\n`],
  "closes an open comment first": ["<!-- draft\nNew.\n", "--append", "New.", "<!-- draft\nNew.\n-->\n\nNew.\n"],
  ...Object.fromEntries(
    Object.entries(BETWEEN_RULES).flatMap(([what, text]) => [
      [`keeps ${what} between two rules`, [null, "--title T", text, page("title: T", text)]],
      [`replaces ${what} between two rules`, [`${text}\n`, "--replace", "New.", "New.\n"]],
    ]),
  ),
  ...Object.fromEntries(
    Object.entries(HEADS).map(([what, head]) => [
      `replaces the body below ${what}`,
      [`${head}\nOld.\n`, "--replace", "New.", `${head}\n\nNew.\n`],
    ]),
  ),
  "keeps one title when the whole document is sent back": [
    `# T\n${page("a: b")}`,
    "--replace",
    `# T\n${page("a: b", "New.")}`,
    `# T\n${page("a: b", "New.")}`,
  ],
  "widens tags in TOML": [
    "+++\ntags = ['a']\n[extra]\nb = 1\n+++\nOld.\n",
    "--append --tags c --title T",
    "New.",
    '+++\ntitle = "T"\ntags = ["a","c"]\n[extra]\nb = 1\n+++\nOld.\n\nNew.\n',
  ],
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
  "append what an earlier line would hide": ["Use <!-- here.\n", ["--append"], /note\.md:1: .*comment/, "a --> b"],
  "append what would close front matter": [
    "---\ntitle: T\n",
    ["--append"],
    /note\.md:1: .*front matter/,
    "A\n\n---\nB",
  ],
  "replace front matter that is never closed": ["---\ntitle: T\n\nOld.\n", ["--replace"], /note\.md:1: .*never closed/],
  "lose Latin-1 bytes": [Buffer.from("A\nCaf\xe9\n", "latin1"), ["--append"], /note\.md:2: .*UTF-8/],
};
for (const [harm, [before, flags, reason, text = "New."]] of Object.entries(REFUSALS)) {
  Deno.test(`write refuses to ${harm}`, async () => {
    using box = withStore({ "note.md": before });
    const files = snapshot(box);
    const { code, stderr } = await box.run(["write", NOTE, ...flags, text]);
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

const LINK = "[sea](sea/)";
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

Deno.test("words between two rules are shown and found", async () => {
  using box = withStore({ "journal/2020-01-01.md": BETWEEN_RULES["a labelled sentence"] });
  assert.match((await box.run(["primer"])).stdout, /walrus/);
  assert.deepEqual((await box.json(["lookup", "walrus"])).hits.map(({ line }) => line), [3]);
});

Deno.test("the text of any key is found, and so is that of front matter that cannot be read", async () => {
  using box = withStore({ "a.md": page("owner: walrus"), "b.md": page("title: [walrus") });
  assert.equal((await box.json(["lookup", "walrus"])).hits.length, 2);
});

Deno.test("a comment never runs from one entry of the primer into another", async () => {
  const texts = ["Build --> deploy.", "Never on Fridays.", "It chokes on a bare <!-- in templates."];
  using box = withStore(Object.fromEntries(texts.map((text, day) => [`journal/2020-01-0${day + 1}.md`, text])));
  const { stdout } = await box.run(["primer"]);
  assert.deepEqual(texts.filter((text) => !stdout.includes(text)), []);
});
