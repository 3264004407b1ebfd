// Whatever mix of writes, hand edits and kills a store goes through, every acknowledged word can still be found.
import * as fc from "fast-check";
import assert from "node:assert/strict";
import { appendFileSync } from "node:fs";
import { filesIn } from "../support/curation.ts";
import { fuzz } from "../support/fuzz.ts";
import { withStore } from "../support/store.ts";
import { CANNOT_TRACE, withInjected } from "../support/strace.ts";

/** Ways to say one word, some of which leave a block open for the next write. */
const SHAPES = [
  (word) => `${word}.`,
  (word) => `The deploys of the harbour feed are ${word} until the audit is done.`,
  (word) => `- ${word}`,
  (word) => `1. ${word}`,
  (word) => `| a | b |\n|---|---|\n| ${word} | c |`,
  (word) => `| ${word} | d |`,
  (word) => `---\n## ${word}\n---\n\nMore.`,
  (word) => `---\n\nMorning: ${word}.\n\n---\n\nMore.`,
  (word) => `---\nowner: ops\n---\n${word} below keys`,
  (word) => `---\nnote: ${word}\n---\nMore of a note.`,
  (word) => `---\nDecision: use the ${word} queue\n---\nMore.`,
  (word) => `# Title\n\n${word}\n\n---`,
  (word) => `${word}\n\n<!-- draft`,
  (word) => `${word} has <!-- in it`,
  (word) => `a --> ${word}`,
  (word) => `\`\`\`\n${word}`,
  (word) => `${word}\r\nand more\r\n`,
];
const WORDS = ["albatross", "barnacle", "cormorant", "dolphin", "eelgrass", "flounder"];

const step = fc.record({
  action: fc.constantFrom("create", "append", "append", "append", "replace", "journal", "hand edit"),
  file: fc.constantFrom("a.md", "a.md", "sea/b.md"),
  word: fc.constantFrom(...WORDS),
  shape: fc.constantFrom(...SHAPES.keys()),
  killAtSync: fc.constantFrom(1, 2, 3, 4, ...Array(16).fill(null)),
});
const FLAGS = { create: ["--keep-both"], append: ["--append", "--keep-both"], replace: ["--replace", "--keep-both"] };
const countOf = (text, word) => text.split(word).length - 1;

function newestEntryOf(box) {
  const entries = Object.values(filesIn(box, ".soul/journal"));
  const createdOf = (text) => /^created: .*/m.exec(text)[0];
  return entries.sort((a, b) => createdOf(a) < createdOf(b) ? -1 : 1).at(-1);
}

async function play(steps) {
  using box = withStore({ "sea/b.md": "Start.\n" });
  /** For each document, the words that it has to hold, in order. */
  const expected = new Map();
  const expect = (path, word) => expected.set(path, [...expected.get(path) ?? [], word]);
  for (const { action, file, word, shape, killAtSync } of steps) {
    const [path, text] = [`.soul/${file}`, SHAPES[shape](word)];
    if (action === "hand edit") {
      // On top, since a person does not type into a comment that is still open.
      if (!box.exists(path) || box.read(path).startsWith("---")) appendFileSync(box.path(path), "\nBy hand.\n");
      else {
        box.write({ [path]: `By hand, ${word}.\n\n${box.read(path)}` });
        expect(path, word);
      }
      continue;
    }
    const args = action === "journal" ? ["journal", "--title", "T"] : ["write", file, ...FLAGS[action]];
    const kill = killAtSync && !CANNOT_TRACE ? withInjected("fsync", `signal=KILL:when=${killAtSync}`) : {};
    const before = box.exists(path) ? box.read(path) : "";
    const { code, stdout } = await box.run([...args, "--json"], { stdin: text, ...kill });
    const isChanged = box.exists(path) && box.read(path) !== before;
    if (action === "replace" && (code === 0 || isChanged)) expected.delete(path);
    if (code === 2) assert.equal(isChanged, false);
    if (code !== 0) continue;
    const { path: written, outcome } = JSON.parse(stdout);
    // Unchanged is right only if the document ends with these words, or is the newest entry.
    if (outcome === "unchanged" && action !== "journal") {
      assert.ok(
        box.read(path).replaceAll("\r", "").trimEnd().endsWith(text.replaceAll("\r", "").trimEnd().split("\n").at(-1)),
      );
    }
    if (outcome === "unchanged" && action === "journal") assert.equal(newestEntryOf(box), box.read(written));
    if (isChanged || action === "journal" ? outcome === "written" : !expected.get(written)?.includes(word)) {
      expect(written, word);
    }
  }
  for (const [path, words] of expected) {
    for (const word of new Set(words)) {
      assert.ok(countOf(box.read(path), word) >= countOf(words.join(), word), `${path} lost a "${word}"`);
      const { hits } = await box.json(["lookup", word, "--limit", "99"]);
      assert.ok(hits.some((hit) => hit.path === path), `"${word}" is not found in ${path}:\n${box.read(path)}`);
    }
  }
  assert.doesNotMatch(box.git("status", "--porcelain", "-uall"), /(?<!\.md|\.gitattributes)\n/);
}

const KILLS = CANNOT_TRACE ? ` (kills skipped: ${CANNOT_TRACE})` : "";

Deno.test(`every acknowledged word can be found after any writes, hand edits and kills${KILLS}`, () =>
  fuzz(fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 14 }), play), 40));
