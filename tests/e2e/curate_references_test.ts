import assert from "node:assert/strict";
import { applyOnly, approve, ENCODINGS, faults, filesIn, hub, proposals } from "../support/curation.ts";
import { sourceOf } from "../support/doctor.ts";
import { sandbox } from "../support/sandbox.ts";
import { answer, terminalTest as test } from "../support/terminal.ts";

const ids = async (box) => (await proposals(box)).map(({ id }) => id);

for (const [name, { encode, kept }] of Object.entries(ENCODINGS)) {
  test(`the later of two decisions with one number is renumbered in ${name}, and its links follow`, async () => {
    const cache = (n) =>
      `# ${n}. Cache\n\nDate: 2026-03-02\n\nUnlike [2. Queue](0002-queue.md). [Why](#why)\n\n## Why\n`;
    const note = (n) =>
      `# A\n\n[ADR-000${n}](decisions/000${n}-cache.md#why), [ADR-0002](decisions/0002-queue.md) and ` +
      `[[decisions/000${n}-cache|2 caches]].\n\nSee \`000${n}-cache.md\`, not https://example.com/0002-cache.md\n`;
    const unchanged = {
      "index.md": hub("a.md", "decisions/"),
      "decisions/0002-queue.md": "# 2. Queue\n\nDate: 2026-03-01\n",
    };
    using box = sandbox({
      ".soul/index.md": unchanged["index.md"],
      ".soul/decisions/0002-queue.md": unchanged["decisions/0002-queue.md"],
      ".soul/decisions/0001-files.md": "---\nsuperseded_by: 0002-cache\n---\n# 1. Files\n",
      ".soul/decisions/0002-cache.md": encode(cache(2)),
      ".soul/a.md": encode(note(2)),
    });
    await applyOnly(box, "Renumber .soul/decisions/0002-cache.md as 0003-cache.md");
    assert.deepEqual(filesIn(box), {
      ...unchanged,
      "decisions/0001-files.md": "---\nsuperseded_by: 0003-cache\n---\n# 1. Files\n",
      "decisions/0003-cache.md": kept(cache(3)).replace("\ufeff", ""),
      "a.md": kept(note(3)),
    });
  });
}

test("three included decisions with one number get numbers of their own in one approval", async () => {
  const list = (b, c) => `# Records\n\n- [[ADR-001-a]]\n- [[ADR-00${b}-b]]\n- [C](ADR-00${c}-c.md)\n`;
  const titled = (n) => `---\ntitle: "ADR-00${n}: Cache"\n---\nText.\n`;
  using box = sandbox({
    "soul.config.yaml": "store: { include: [docs/adr] }\n",
    ".soul/index.md": hub(),
    "docs/adr/README.md": list(1, 1),
    "docs/adr/ADR-001-a.md": "# ADR-001: Files\n",
    "docs/adr/ADR-001-b.md": "# ADR-001: Queue\n",
    "docs/adr/ADR-001-c.md": titled(1),
  });
  await approve(box, ["curate", "apply", ...await ids(box)]);
  assert.deepEqual(filesIn(box, "docs/adr"), {
    "README.md": list(2, 3),
    "ADR-001-a.md": "# ADR-001: Files\n",
    "ADR-002-b.md": "# ADR-002: Queue\n",
    "ADR-003-c.md": titled(3),
  });
});

/** A project in which `src/queue.ts` and `b.md` were renamed after the note `a.md` was committed. */
function afterRenames(note, more = {}) {
  const box = sandbox({
    ".soul/index.md": hub("a.md", "notes/"),
    ".soul/a.md": note,
    ".soul/notes/b.md": "# B\n\nThe tide turns.\n",
    "src/queue.ts": sourceOf("queue"),
    ...more,
  });
  box.commit();
  box.git("mv", "src/queue.ts", "src/jobs.ts");
  box.git("mv", ".soul/notes/b.md", ".soul/notes/c.md");
  box.commit();
  return box;
}

test("a renamed file gets its new path in code spans, but not in a fence or a record of the past", async () => {
  const note = (file) =>
    `# A\n\nSee \`src/${file}.ts\`, \`./src/${file}.ts:12\` and \`src/queue.tsx\`.\n\n` +
    "```\n`src/queue.ts`\n```\n\n## Changelog\n\n- Split `src/queue.ts` in two\n";
  using box = afterRenames(note("queue"));
  await applyOnly(box, "Give the new path of 1 renamed file in .soul/a.md");
  assert.equal(box.read(".soul/a.md"), note("jobs"));
});

const TWO_LINES = (file, note) => `# A\n\nSee \`src/${file}.ts\`.\nAnd [this](notes/${note}.md).\n`;

test("one approval applies two proposals to one document, and one refusal applies neither", async () => {
  using box = afterRenames(TWO_LINES("queue", "b"));
  const args = ["curate", "apply", ...await ids(box)];
  assert.equal(args.length, 4);
  assert.equal((await answer(box, args, "n")).code, 2);
  assert.equal(box.read(".soul/a.md"), TWO_LINES("queue", "b"));
  await approve(box, args);
  assert.deepEqual([box.read(".soul/a.md"), await faults(box), await ids(box)], [TWO_LINES("jobs", "c"), [], []]);
});

test("a proposal's new lines keep their place when another adds lines above them", async () => {
  using box = sandbox({
    ".soul/index.md": "# Memory\n\n- [Old](old.md)\n\nThe end.\n",
    ".soul/old.md": "# Old\n",
    ".soul/orphan.md": "# Orphan\n",
  });
  const text = "# Memory\n\nOne.\n\nTwo.\n\n- [Old](old.md)\n\nThe end.\n";
  await box.json(["curate", "propose", "index.md", text]);
  await approve(box, ["curate", "apply", ...await ids(box)]);
  assert.match(box.read(".soul/index.md"), /Two\.\n\n- \[Old\]\(old\.md\)\n- \[Orphan\]\(orphan\.md\)\n\nThe end\.\n$/);
});

test("two proposals that change one line are refused together", async () => {
  const note = "# A\n\nSee `src/queue.ts` and [this](notes/b.md).\n";
  using box = afterRenames(note);
  const { code, screen } = await answer(box, ["curate", "apply", ...await ids(box)]);
  assert.notEqual(code, 0);
  assert.match(screen, /change the same lines/);
  assert.equal(box.read(".soul/a.md"), note);
});
