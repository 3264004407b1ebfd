import assert from "node:assert/strict";
import { chmodSync, statSync } from "node:fs";
import { applyOnly, ENCODINGS, filesIn, hub, proposals, prose } from "../support/curation.ts";
import { sandbox } from "../support/sandbox.ts";
import { terminalTest as test } from "../support/terminal.ts";

const FIELDS = "---\n# Ours.\nowner: { team: café }\ntags: [tide]\n";
const [ALPHA, BRAVO, DELTA] = ["alpha", "bravo", "delta"].map((word) => prose(word));

for (const [name, { encode, kept }] of Object.entries(ENCODINGS)) {
  test(`an orphan is linked from a hub in ${name}`, async () => {
    const before = `${FIELDS}---\n${hub("a.md")}`;
    using box = sandbox({ ".soul/index.md": encode(before), ".soul/a.md": "# A\n", ".soul/b c.md": encode("# 潮\n") });
    await applyOnly(box, "Link the orphan .soul/b c.md from the hub");
    assert.equal(box.read(".soul/index.md"), kept(`${before}- [潮](b%20c.md)\n`));
  });

  test(`a link is repointed in a document in ${name}`, async () => {
    const text = (to) => `${FIELDS}---\n# A\n\nSee [b](${to}#b), not this. <!-- [b](b.md) -->\n\n[again]: ${to}\n`;
    using box = sandbox({
      ".soul/index.md": hub("a.md"),
      ".soul/a.md": encode(text("b.md")),
      ".soul/b.md": "# B\n\nThe tide turns.\n",
    });
    box.commit();
    box.git("mv", ".soul/b.md", ".soul/c.md");
    box.commit();
    await applyOnly(box, "Repoint 2 links in .soul/a.md");
    assert.equal(box.read(".soul/a.md"), kept(text("c.md")));
  });

  test(`a decision in ${name} is marked as superseded`, async () => {
    using box = sandbox({
      ".soul/index.md": hub("decisions/"),
      ".soul/decisions/0001-a.md": encode(`${FIELDS}status: accepted\n---\n# Use files\n`),
      ".soul/decisions/0002-b.md": encode("---\nsupersedes: 1\n---\n# Use SQLite\n"),
    });
    await applyOnly(box, "Mark .soul/decisions/0001-a.md as superseded by .soul/decisions/0002-b.md");
    assert.equal(
      box.read(".soul/decisions/0001-a.md"),
      kept(`${FIELDS}status: superseded\nsuperseded_by: ".soul/decisions/0002-b.md"\n---\n# Use files\n`),
    );
  });

  test(`an oversized document in ${name} is split, and every link follows`, async () => {
    const top = `${FIELDS}---\n# Big\n\nOpening.\n\n`;
    using box = sandbox({
      ".soul/index.md": hub("a.md", "big.md"),
      ".soul/a.md": "# A\n\nSee [it](big.md#deep).\n",
      ".soul/big.md": encode(
        `${top}## One\n\n[a](a.md) [deep](#deep) [top](#big) [ref]\n\n${ALPHA}\n\n` +
          `## Two\n\n### Deep\n\n${BRAVO}\n\n\`\`\`\n## Quoted\n\`\`\`\n\n## Three\n\n${DELTA}\n\n## End\n\n[ref]: a.md\n`,
      ),
    });
    await applyOnly(box, "Split .soul/big.md at its headings");
    const part = (title, body) =>
      kept(`---\ntitle: ${title}\ntags: [tide]\n---\n\n## ${title}\n\n${body}\n`).replace("\ufeff", "");
    const stubs = ["One", "Two", "Three"].map((title) =>
      `## ${title}\n\n[${title}](big/${title.toLowerCase()}.md)\n\n`
    );
    assert.deepEqual(filesIn(box), {
      "index.md": hub("a.md", "big.md"),
      "a.md": "# A\n\nSee [it](big/two.md#deep).\n",
      "big.md": kept(`${top}${stubs.join("")}## End\n\n[ref]: a.md\n`),
      "big/one.md": part(
        "One",
        `[a](../a.md) [deep](two.md#deep) [top](../big.md#big) [ref]\n\n${ALPHA}\n\n[ref]: ../a.md`,
      ),
      "big/two.md": part("Two", `### Deep\n\n${BRAVO}\n\n\`\`\`\n## Quoted\n\`\`\``),
      "big/three.md": part("Three", DELTA),
    });
  });
}

test("repointing leaves mixed line ends as they were", async () => {
  const text = (to) => `# A\r\n\r\nOne\n[b](${to})\r\n[b](${to})\n`;
  using box = sandbox({ ".soul/index.md": hub("a.md"), ".soul/a.md": text("b.md"), ".soul/notes/b.md": "# B\n" });
  await applyOnly(box, "Repoint 2 links in .soul/a.md");
  assert.equal(box.read(".soul/a.md"), text("notes/b.md"));
});

test("a link to a repeated heading follows that very heading through a split", async () => {
  const sections = [ALPHA, BRAVO, DELTA].map((body, index) => `## Step ${"abc"[index]}\n\n### Notes\n\n${body}\n\n`);
  using box = sandbox({
    ".soul/index.md": hub("a.md", "big.md"),
    ".soul/a.md": "[0](big.md#notes) [1](big.md#notes-1) [3](big.md#notes-3) [4](big.md#notes-4)\n",
    ".soul/big.md": `# Big\n\n### Notes\n\nFirst.\n\n${sections.join("")}### Notes\n\nLast.\n`,
  });
  await applyOnly(box, "Split .soul/big.md at its headings");
  assert.equal(
    box.read(".soul/a.md"),
    "[0](big.md#notes) [1](big/step-a.md#notes) [3](big/step-c.md#notes) [4](big/step-c.md#notes-1)\n",
  );
});

test("a decision that names its successors needs no mark", async () => {
  using box = sandbox({
    ".soul/index.md": hub("decisions/"),
    ".soul/decisions/0001-a.md": "---\nsuperseded_by: [2, 3]\n---\n# Use files\n",
    ".soul/decisions/0002-b.md": "# Use SQLite\n",
    ".soul/decisions/0003-c.md": "# Keep a cache\n",
  });
  assert.deepEqual((await box.json(["curate", "list"])).proposals, []);
});

test("a store without a hub gets one that links every orphan", async () => {
  using box = sandbox({ ".soul/a.md": "# A\n", ".soul/notes/b.md": "# B\n" });
  await applyOnly(box, "Link 2 orphans from the hub");
  assert.match(box.read(".soul/index.md"), /\(notes\/\)\n- \[A\]\(a\.md\)\n$/);
});

Deno.test("nothing is proposed that would lose bytes, needs wording, or has nowhere to go", async () => {
  using box = sandbox({
    ".soul/index.md": hub("latin.md", "flat.md", "big.md", "notes/b.md"),
    ".soul/latin.md": Buffer.from("caf\xe9 [b](b.md)\n", "latin1"),
    ".soul/flat.md": prose("flat", 500),
    ".soul/big.md": `## One\n\n${ALPHA}\n\n## Two\n\n${BRAVO}\n\n## Three\n\n${DELTA}\n`,
    ".soul/big": "A file where the parts' folder would be.",
    ".soul/notes/b.md": "# B\n",
  });
  assert.deepEqual(await proposals(box), []);
});

Deno.test("curate creates nothing in a folder that has no store", async () => {
  using box = sandbox();
  assert.deepEqual(await box.run(["curate"]), { code: 0, stdout: "No proposals.\n", stderr: "" });
  assert.deepEqual([".run", ".soul"].map(box.exists), [false, false]);
});

const longSections = ["one", "two", "three"].map((word) => `## ${word}\n\n${prose(word)} [^${word}]\n`).join("\n");

test("a split keeps a private document's mode, and every footnote whole", async () => {
  const footnotes = {
    top: "[^top]: First line,\n    second line.\n\n    A second paragraph with [a source][s].",
    one: "[^one]: Lazy,\nand unindented.",
    source: '[s]: https://example.com\n  "Its title"',
  };
  const big = `# Big\n\nIntro.[^top]\n\n${longSections}\n${Object.values(footnotes).join("\n\n")}\n`;
  using box = sandbox({ ".soul/index.md": hub("big.md"), ".soul/big.md": big });
  chmodSync(box.path(".soul/big.md"), 0o600);
  await applyOnly(box, "Split .soul/big.md at its headings");
  const held = (name) => Object.keys(footnotes).filter((key) => box.read(`.soul/${name}`).includes(footnotes[key]));
  assert.deepEqual(["big.md", "big/one.md", "big/two.md"].map(held), [["top", "source"], ["one"], []]);
  assert.deepEqual(["big.md", "big/one.md"].map((name) => statSync(box.path(`.soul/${name}`)).mode & 0o777), [
    0o600,
    0o600,
  ]);
});

Deno.test("no split is proposed that would carry an ignored document's text into git", async () => {
  using box = sandbox({ ".soul/index.md": hub(), ".soul/big.md": longSections, ".gitignore": "big.md\n" });
  assert.deepEqual(await proposals(box), []);
  box.write({ ".gitignore": "big*\n" });
  assert.equal((await proposals(box)).length, 1);
});
