import * as fc from "fast-check";
import assert from "node:assert/strict";
import { scanDocument } from "../../lib/markdown/document.ts";
import { encodeTarget, linksOf } from "../../lib/markdown/links.ts";
import { expectedOutline, nodesOf, outlineOf } from "../support/commonmark.ts";
import { fuzz, textOf } from "../support/fuzz.ts";

const prefix = textOf(["", " ", "  ", "    ", "\t", "> ", ">", "- ", "-\t", "1. ", "2) ", "* ", "01. ", "+     "], 2);
const content = textOf([
  ...["text", " ", "\t", "\u00a0", "\u3000", "# a", "## b ##", "##", "##c", "####### d", "---", "===", "-", "***"],
  ...["```", "````", "``` js", "`", "~~~", "<div>", "<pre>", "</pre>", "<b>", "<b c='", "<?", "?>", "<!--", "-->"],
  ...["[a]: /b", "[a]:", "[ ]: b", " 'c'", "(", ")", "\\", "key: value"],
], 2);
const lines = fc.array(fc.tuple(prefix, content).map((parts) => parts.join("")), { maxLength: 12 });

Deno.test("scanDocument() agrees with commonmark on random Markdown", async () => {
  // The spec allows a tab between the parts of a link definition, and commonmark does not.
  const markdown = lines.map((all) => `${all.join("\n")}\n`).filter((text) => !/\]:(?:.*\n){0,2}.*\t/.test(text));
  await fuzz(fc.property(markdown, (text) => assert.deepEqual(outlineOf(text), expectedOutline(text))), 4000);
});

Deno.test("scanDocument() gives the same ordered ranges whatever its line ends", async () => {
  const endings = fc.constantFrom("\n", "\r\n", "\r");
  const property = fc.property(lines, endings, (all, ending) => {
    const text = all.join(ending);
    const document = scanDocument(all.join("\n"));
    assert.deepEqual(scanDocument(text), document);
    for (const ranges of [document.blocks, document.sections, document.comments]) {
      const edges = [0, ...ranges.flatMap(({ start, end }) => [start, end]), document.text.length];
      assert.deepEqual(edges, edges.toSorted((a, b) => a - b));
    }
  });
  await fuzz(property, 2000);
});

Deno.test("linksOf() finds the links that commonmark does", async () => {
  const inline = textOf(
    [
      ...["[a](a.md)", "![b](b.png)", "[c](<c d.md>)", '[e](e.md "t")', "[f](f(1).md)", "[g](g\\).md)", "[`h`](h.md)"],
      ...["[![i](i.png)](j.md)", "[k](k%20l.md#m)", "\\[n](n.md)", "[o\\](o.md)", "[p](p.md", "[q]( q.md )"],
      ...["`", "``", "````", "\\`", "\\\\", " text ", " \n\n", " \n\n```\n", " \n\n- ", " \n\n> ", " \n\n## "],
    ].map((piece) => `${piece}${piece.endsWith(".md") ? " x " : ""}`),
    8,
  );
  const property = fc.property(inline, (text) => {
    const expected = nodesOf(text).flatMap(({ destination }) => destination ? [decodeURIComponent(destination)] : []);
    const found = linksOf(scanDocument(text)).map(({ target, anchor }) => anchor ? `${target}#${anchor}` : target);
    assert.deepEqual(found.sort(), expected.sort());
  });
  await fuzz(property, 3000);
});

Deno.test("a link made with encodeTarget() leads to its file, for us and for commonmark", async () => {
  const name = textOf([..."a潮 .:/\\\"'`&;|*", "&amp;", "%20", fc.string({ unit: "grapheme", maxLength: 2 })], 6);
  const property = fc.property(name.map((middle) => `a${middle}.md`), (path) => {
    const text = `[x](${encodeTarget(path)}) and \`y\``;
    const links = linksOf(scanDocument(text)).map(({ target, start, end }) => [target, text.slice(start, end)]);
    assert.deepEqual(links, [[path, encodeTarget(path)]]);
    assert.equal(decodeURIComponent(nodesOf(text).find(({ type }) => type === "link").destination), path);
  });
  await fuzz(property, 2000);
});
