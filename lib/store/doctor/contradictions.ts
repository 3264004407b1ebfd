// Sentences that two documents share, but for a number, a version or a negation.
import { rangeAt } from "../../document/positions.ts";
import type { Subject } from "../../rules/rule.ts";
import { forEachSentence } from "../../rules/sentences.ts";
import type { Fault, Survey } from "./survey.ts";

export interface Claim {
  /** A hash of the sentence without its numbers and negations. */
  readonly topic: number;
  /** Those, in order. */
  readonly stance: string;
  readonly offset: number;
}

const MIN_TOPIC_WORDS = 3;
const MAX_SENTENCE_CHARS = 400;
// A sentence that many documents fill in, each its own way, is a template.
const MAX_STANCES = 3;
const WORD = /https?:\/\/\S+|\d{4}-\d\d-\d\d|#\d+|v?\d+(?:[.,]\d+)*|[\p{sc=Han}]|\p{L}[\p{L}\d'’]*/gu;
const NEGATION = /^(?:not|no|never|cannot|\w+n['’]t|不|没|未)$/;
const FILLER = new Set(
  "a an the is are be been do does did can will must should shall may now currently still always also just longer any ever that to of for we our it its"
    .split(" "),
);
const NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
// After these a number names something, and two of them name two things.
const LABELS = new Set(
  "adr rfc issue pr ticket step phase option section figure table decision part chapter item case example note".split(
    " ",
  ),
);
const NOT_ASSERTED = /options?|alternatives?|pros|cons\b|history|changelog/i;

function claimOf(sentence: string, offset: number): Claim | undefined {
  let [low, high, count, isNegated] = [0, 0, 0, false];
  let [numbers, previous] = ["", ""];
  for (const word of sentence.toLowerCase().match(WORD) ?? []) {
    const spelled = NUMBER_WORDS.indexOf(word);
    const isNumber = (spelled !== -1 || /^v?\d[\d.,]*$/.test(word)) && !LABELS.has(previous);
    previous = word;
    if (isNumber) numbers += ` ${spelled === -1 ? word.replace(/^v|,(?=\d{3})/g, "") : spelled}`;
    else if (NEGATION.test(word)) isNegated = !isNegated;
    if (!isNumber && (FILLER.has(word) || NEGATION.test(word))) continue;
    const stem = isNumber ? "#" : word.length > 3 ? word.replace(/(?:ies|es|s|e|y)$/, "") : word;
    if (!isNumber) count++;
    for (let index = 0; index <= stem.length; index++) {
      low = Math.imul(low ^ (stem.charCodeAt(index) || 32), 0x01000193);
      high = Math.imul(high + low | 0, 0x85ebca6b) ^ high >>> 13;
    }
  }
  if (count < MIN_TOPIC_WORDS) return undefined;
  return { topic: (high >>> 12) * 2 ** 32 + (low >>> 0), stance: isNegated ? `not${numbers}` : numbers, offset };
}

export function claimsOf(subject: Subject): Claim[] {
  const { text, sections } = subject.document;
  const claims: Claim[] = [];
  forEachSentence(subject, ({ raw, offset, place }) => {
    if ((place !== "paragraph" && place !== "item") || raw.length > MAX_SENTENCE_CHARS || raw.trimEnd().endsWith("?")) {
      return;
    }
    if (NOT_ASSERTED.test(rangeAt(sections, offset)?.title ?? "")) return;
    // From the source, because code spans count here.
    const claim = claimOf(text.slice(offset, offset + raw.length), offset);
    if (claim) claims.push(claim);
  });
  return claims;
}

/** `showLine` gives the place and text of a line in another document. */
export function* checkContradictions(
  { notes }: Survey,
  showLine: (name: string, offset: number) => string,
): Generator<Fault> {
  const firstStance = new Map<number, string>();
  const disputed = new Map<number, { name: string; claim: Claim }[]>();
  for (const { claims } of notes.values()) {
    for (const { topic, stance } of claims) {
      if (!firstStance.has(topic)) firstStance.set(topic, stance);
      else if (firstStance.get(topic) !== stance) disputed.set(topic, []);
    }
  }
  for (const { name, claims } of notes.values()) {
    for (const claim of claims) disputed.get(claim.topic)?.push({ name, claim });
  }
  for (const sides of disputed.values()) {
    const stances = new Map(sides.toReversed().map((side) => [side.claim.stance, side]));
    // One document that says it both ways is comparing cases.
    const pairs = new Set(sides.map(({ name, claim }) => `${name} ${claim.stance}`));
    if (stances.size > MAX_STANCES || pairs.size > new Set(sides.map(({ name }) => name)).size) continue;
    const [first] = sides;
    for (const { name, claim } of stances.values()) {
      if (claim.stance === first.claim.stance) continue;
      const message = `this disagrees with ${
        showLine(first.name, first.claim.offset)
      }: correct one, or mark its document superseded`;
      yield { name, rule: "conflict/contradiction", offset: claim.offset, message };
    }
  }
}
