import { Parser } from "commonmark";
import spec from "commonmark-spec";
import * as fc from "fast-check";
import assert from "node:assert/strict";
import { scanDocument } from "../../lib/document/document.ts";

/** Headings and fences as CommonMark's reference parser sees them. A heading is placed by its last line. */
function expectedOutline(markdown) {
  const outline = [];
  const walker = new Parser().parse(markdown).walker();
  for (let step = walker.next(); step; step = walker.next()) {
    const { node, entering } = step;
    if (entering && node.type === "heading") outline.push(`h${node.level} ${node.sourcepos[1][0]}`);
    if (node.type === "code_block" && node.info !== null) outline.push(`fence ${node.sourcepos[0][0]}`);
  }
  return outline;
}

function outlineOf(markdown) {
  const { text, blocks } = scanDocument(markdown, { frontMatter: false });
  const lineAt = (offset) => text.slice(0, offset).split("\n").length;
  return blocks.flatMap(({ kind, level, start, end }) =>
    kind === "heading" ? [`h${level} ${lineAt(end)}`] : kind === "fence" ? [`fence ${lineAt(start)}`] : []
  );
}

const prefix = fc.constantFrom("", "", " ", "  ", "    ", "\t", "> ", ">", "- ", "-\t", "1. ", "2) ", "* ");
const content = fc.constantFrom(
  ...["", "", "text", "# a", "## b ##", "##", "##c", "####### d", "---", "===", "-", "***", "```", "````", "``` js"],
  ...["``` `", "~~~", "<div>", "<pre>", "</pre>", "<b>", "<!--", "-->", "[a]: /b", "key: value"],
);
const line = fc.tuple(fc.array(prefix, { maxLength: 2 }), content).map(([prefixes, rest]) => prefixes.join("") + rest);
const lines = fc.array(line, { maxLength: 12 });

Deno.test("scanDocument() finds the headings and fences of every example in the CommonMark spec", () => {
  assert.ok(spec.tests.length > 600);
  for (const { markdown, number } of spec.tests) {
    const text = markdown.replaceAll("→", "\t");
    assert.deepEqual([number, outlineOf(text)], [number, expectedOutline(text)]);
  }
});

Deno.test("scanDocument() agrees with commonmark on random Markdown", async () => {
  const markdown = lines.map((all) => `${all.join("\n")}\n`);
  await fc.assert(fc.property(markdown, (text) => assert.deepEqual(outlineOf(text), expectedOutline(text))), {
    seed: 2,
    numRuns: 10_000,
  });
});

Deno.test("scanDocument() gives the same document wherever its chunks end", async () => {
  const property = fc.property(
    lines,
    fc.constantFrom("\n", "\r\n", "\r"),
    fc.array(fc.nat(60)),
    (all, ending, cuts) => {
      const text = all.join(ending);
      const chunks = [0, ...cuts.sort((a, b) => a - b)].map((start, index) => text.slice(start, cuts[index]));
      assert.deepEqual(scanDocument(chunks), scanDocument(all.join("\n")));
    },
  );
  await fc.assert(property, { seed: 2, numRuns: 2000 });
});

Deno.test("scanDocument() starts a section at each level-two heading outside a fence", () => {
  const { sections } = scanDocument("# Top\n## One ##\n### Deep\n~~~\n## Quoted\n~~~\nTwo\n---\n");
  assert.deepEqual(sections.map(({ title }) => title), ["One", "Two"]);
});
