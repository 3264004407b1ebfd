// Finds twins without comparing all pairs. Each document sends out a few of its shingles as probes, and is compared in
// full only with a document that holds many of them.
import { compare, describeLikeness, type Likeness, type Shingles } from "../similarity.ts";
import { showNote } from "../store.ts";
import type { Fault, Survey } from "./survey.ts";

// At a Jaccard index of 0.7, the smaller document has over 80% of its shingles in the other. The chance that fewer
// than half of 16 random ones are there is under one in a thousand.
const PROBES = 16;
// A shingle that more documents send than this is boilerplate, and following it up would compare all pairs after all.
const MAX_SENDERS = 24;
const FILTER_BITS = 26;

export interface Twins {
  readonly later: number;
  readonly earlier: number;
  readonly likeness: Likeness;
}

export function* findTwins(documents: readonly Shingles[]): Generator<Twins> {
  const senders = new Map<number, number[]>();
  const sent = new Uint8Array(documents.length);
  const mayBeProbe = new Uint8Array(2 ** (FILTER_BITS - 3));
  const bitOf = (shingle: number): number => shingle & 2 ** FILTER_BITS - 1;
  documents.forEach((shingles, index) => {
    // They are sorted by hash, so the first are a random sample.
    for (let at = 0; at < shingles.length && sent[index] < PROBES; at++) {
      const list = senders.get(shingles[at]) ?? senders.set(shingles[at], []).get(shingles[at])!;
      if (list.length === MAX_SENDERS) continue;
      list.push(index);
      sent[index]++;
      mayBeProbe[bitOf(shingles[at]) >> 3] |= 1 << (shingles[at] & 7);
    }
  });

  const seen = new Set<number>();
  const hits = new Map<number, number>();
  for (const [index, shingles] of documents.entries()) {
    hits.clear();
    for (const shingle of shingles) {
      if (!(mayBeProbe[bitOf(shingle) >> 3] & 1 << (shingle & 7))) continue;
      for (const sender of senders.get(shingle) ?? []) hits.set(sender, (hits.get(sender) ?? 0) + 1);
    }
    for (const [sender, count] of hits) {
      const [earlier, later] = sender < index ? [sender, index] : [index, sender];
      if (sender === index || 2 * count < sent[sender] || seen.has(earlier * documents.length + later)) continue;
      const likeness = compare(documents[later], documents[earlier]);
      if (!likeness) continue;
      seen.add(earlier * documents.length + later);
      yield { later, earlier, likeness };
    }
  }
}

export function* checkDuplicates({ store, notes }: Survey): Generator<Fault> {
  const compared = [...notes.values()].filter(({ shingles }) => shingles);
  for (const { later, earlier, likeness } of findTwins(compared.map(({ shingles }) => shingles!))) {
    const twin = showNote(store, compared[earlier].name);
    const message = `${describeLikeness(likeness, twin)}: merge the two with soul curate propose, or remove one`;
    yield { name: compared[later].name, rule: "store/near-duplicate", message };
  }
}
