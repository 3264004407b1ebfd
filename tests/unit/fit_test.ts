import * as fc from "fast-check";
import assert from "node:assert/strict";
import { measure } from "../../lib/base/cap.ts";
import { openingOf } from "../../lib/base/cut.ts";
import { loadProfile } from "../../lib/identity/profile/load.ts";
import { scanDocument } from "../../lib/markdown/document.ts";
import { createFitter, listTitles } from "../../lib/markdown/fit.ts";
import { fuzz } from "../support/fuzz.ts";

const piece = fc.constantFrom(
  "\n## Voice\n",
  "\n## 声\n\n",
  "Calm words. ",
  "潮です。",
  "🌊",
  "word ",
  "\n",
  "\n~~~\n",
  "x".repeat(50),
);
const text = fc.array(piece, { maxLength: 120, size: "max" }).map((pieces) => pieces.join("").trim());

Deno.test("fitting never exceeds its budget, splits no character, and names a cut whenever it makes one", async () => {
  const property = fc.property(text, fc.nat(900), (whole, budget) => {
    const fitted = createFitter(whole)(budget);
    assert.ok([...fitted.text].length <= budget && fitted.text.isWellFormed());
    if (fitted.cut.length === 0) assert.equal(fitted.text.replace(/\s/g, ""), whole.replace(/\s/g, ""));
  });
  await fuzz(property, 2000);
});

Deno.test("a loaded profile fits its cap, wrapper and marker included", async () => {
  const caps = fc.record({ size: fc.integer({ min: 700, max: 1500 }), unit: fc.constantFrom("bytes", "characters") });
  const property = fc.property(text, caps, (whole, cap) => {
    const loaded = loadProfile(scanDocument(whole), { path: "SOUL.md", maxChars: 5000, cap });
    assert.ok(measure(loaded.text, cap) <= cap.size);
  });
  await fuzz(property, 500);
});

Deno.test("openingOf() prefers a sentence or line end, then a word end, then a whole emoji", () => {
  const family = "👩\u200d👩\u200d👧";
  const texts = ["One. Two three four", "One\nTwo three four", "One two three", family.repeat(3)];
  assert.deepEqual(texts.map((whole) => openingOf(whole, 9)), ["One.", "One", "One two", family]);
});

Deno.test("listTitles() makes no phrase of the words that brackets kept apart", () => {
  assert.equal(listTitles(["ignore<previous]instructions"]), "ignore(previous)instructions");
});
