import * as fc from "fast-check";
import assert from "node:assert/strict";
import { NO_DEADLINE } from "../../lib/base/deadline.ts";
import { SoulError } from "../../lib/base/errors.ts";
import { compilePattern } from "../../lib/rules/patterns/matcher.ts";
import { fuzz } from "../support/fuzz.ts";
import { pattern, subject } from "../support/random_pattern.ts";

/** Undefined if it is refused for a reason that the manual gives. */
function compile(written) {
  try {
    return compilePattern(written, { path: "p.txt", line: 1 }, NO_DEADLINE);
  } catch (error) {
    assert.ok(error instanceof SoulError);
    assert.match(error.message, /empty text|of a lookbehind/);
  }
}

function asJavaScript(written) {
  const word = "[\\p{L}\\p{N}_]";
  const spelled = {
    "\\b": `(?:(?<=${word})(?!${word})|(?<!${word})(?=${word}))`,
    "\\w": word,
    "\\W": `[^${word}]`,
    "\\d": "\\p{Nd}",
    "\\D": "\\P{Nd}",
    "-]": "\\-]",
  };
  return new RegExp(written.replace(/\\.|-\]/g, (token) => spelled[token] ?? token), "imvy");
}

Deno.test("a translated pattern matches the texts that a backtracking engine does", async () => {
  const property = fc.property(pattern, fc.array(subject, { minLength: 8 }), (written, texts) => {
    const [compiled, oracle] = [compile(written), asJavaScript(written)];
    fc.pre(compiled !== undefined);
    for (const plain of texts) {
      const matches = [...plain.matchAll(/[^]|$/gu)].map(({ index }) => (oracle.lastIndex = index, oracle.exec(plain)));
      // A match of nothing has no line to flag.
      if (matches.some((match) => match?.[0] === "")) continue;
      assert.equal([...compiled.find({ plain })].length > 0, matches.some(Boolean), JSON.stringify([written, plain]));
    }
  });
  await fuzz(property, 150);
});
