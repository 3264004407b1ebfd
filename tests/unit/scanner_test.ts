import spec from "commonmark-spec";
import assert from "node:assert/strict";
import { scanDocument } from "../../lib/markdown/document.ts";
import { encodeTarget, linksOf } from "../../lib/markdown/links.ts";
import { expectedOutline, outlineOf } from "../support/commonmark.ts";

Deno.test("scanDocument() finds the headings and fences of every example in the CommonMark spec", () => {
  assert.ok(spec.tests.length > 600);
  for (const { markdown, number } of spec.tests) {
    const text = markdown.replaceAll("→", "\t");
    assert.deepEqual([number, outlineOf(text)], [number, expectedOutline(text)]);
  }
});

Deno.test("scanDocument() starts a section at each level-two heading outside a fence", () => {
  const { sections } = scanDocument("# Top\n## One ##\n### Deep\n~~~\n## Quoted\n~~~\nTwo\n---\n");
  assert.deepEqual(sections.map(({ title }) => title), ["One", "Two"]);
});

Deno.test("only spaces and tabs are blank, and only a valid link definition keeps an underline from making a heading", () => {
  const cases = [["```\n```\u00a0\n# a", "fence 1"], ["\u3000\n-", "h2 2"], ["[ ]: b\n=", "h1 2"], [
    "[a]: b(\n=",
    "h1 2",
  ]];
  cases.push(["[a]: b\\( 'c\\''\n=", ""], [`[a]: ${"()".repeat(4e6)}(\n=`, "h1 2"]);
  assert.deepEqual(cases.map(([text]) => outlineOf(text).join()), cases.map(([, outline]) => outline));
});

const LINKS = [
  [String.raw`[a](a\).md) [b](b\_\\.md)`, ["a).md", "b_\\.md"]],
  [String.raw`\[a](a.md) b](b.md) [c\](c.md)`, []],
  ["``a`[b](b.md)`` ````[c](c.md)```` `d\n[e](e.md)`", []],
  ["\\`[a](a.md)` <!-- `` --> [b](b.md) ``", ["a.md", "b.md"]],
  ["[a [b](b.md)](c.md) [![d](d.png)](e.md)", ["b.md", "d.png", "e.md"]],
];
for (const [text, targets] of LINKS) {
  Deno.test(`linksOf() reads ${JSON.stringify(text)}`, () =>
    assert.deepEqual(linksOf(scanDocument(text)).map(({ target }) => target), targets));
}

Deno.test("encodeTarget() keeps a name from reading as a scheme, an escape or an entity", () => {
  assert.equal(encodeTarget("a:b\\.&amp;&.md"), "a%3Ab%5C.%26amp;&.md");
});
