import assert from "node:assert/strict";
import { seeded } from "../../bench/inputs.ts";
import { findTwins } from "../../lib/doctor/duplicates.ts";
import { shinglesOf } from "../../lib/store/similarity.ts";

const PAIRS = 1000;

function wordsFrom(random, length) {
  return Array.from({ length }, () => `w${Math.floor(5000 ** random())}`);
}

/** From the words themselves, so that it shares no mistake with the hashes. */
function jaccard(a, b) {
  const [x, y] = [a, b].map((words) => new Set(words.slice(2).map((_, at) => words.slice(at, at + 3).join(" "))));
  return x.intersection(y).size / x.union(y).size;
}

/** The share of `pairs` that is found when all their documents are in one store. */
function recallOf(pairs) {
  const twins = [...findTwins(pairs.flat().map((words) => shinglesOf(words.join(" "))))];
  return twins.filter(({ earlier, later }) => earlier % 2 === 0 && later === earlier + 1).length / pairs.length;
}

for (const [what, sharedWords] of [["unrelated documents", 0], ["documents from one template", 60]]) {
  Deno.test(`findTwins() finds 98% of pairs with a Jaccard index just over 0.7 among ${what}`, () => {
    const random = seeded(11);
    const template = wordsFrom(random, sharedWords);
    const pairs = [];
    while (pairs.length < PAIRS) {
      const words = [...template, ...wordsFrom(random, 20 + sharedWords + Math.floor(300 * random()))];
      const edited = words.flatMap((word) => random() < 0.055 ? wordsFrom(random, Math.floor(3 * random())) : [word]);
      const index = jaccard(words, edited);
      if (index >= 0.7 && index < 0.76) pairs.push([words, edited]);
    }
    const recall = recallOf(pairs);
    assert.ok(recall >= 0.98, `found ${recall}`);
  });

  Deno.test(`findTwins() finds 98% of documents inside a far larger one among ${what}`, () => {
    const random = seeded(12);
    const template = wordsFrom(random, sharedWords);
    const pairs = Array.from({ length: PAIRS }, (_, at) => {
      const small = [...template, ...wordsFrom(random, 20 + sharedWords + Math.floor(60 * random()))];
      const large = [...wordsFrom(random, 400), ...small, ...wordsFrom(random, 400)];
      return at % 2 === 0 ? [small, large] : [large, small];
    });
    const recall = recallOf(pairs);
    assert.ok(recall >= 0.98, `found ${recall}`);
  });
}

Deno.test("findTwins() pairs no documents that share only a template", () => {
  const random = seeded(13);
  const template = wordsFrom(random, 60);
  const documents = Array.from({ length: PAIRS }, () => shinglesOf([...template, ...wordsFrom(random, 60)].join(" ")));
  assert.deepEqual([...findTwins(documents)], []);
});
