// Distinguishes a command ("Test the parser") from a statement ("Test coverage is high") with word lists alone.
import { COMMAND_CUE, IMPERATIVE_PREFIX } from "../../../patterns/prescriptive.ts";
import {
  ADJECTIVES,
  CLAUSE_OPENERS,
  CLAUSE_VERBS,
  FINITE_VERBS,
  NOUN_VERBS,
  OBJECT_OPENERS,
  VERBS,
} from "../../../patterns/verbs.ts";

const VERB_SHAPE =
  /^(?:\w{3,}(?:i[sz]e|ify)(?<!wise|[ne]cise|expertise|enterprise|paradise|premise|franchise)|(?:re|un|de|over|pre)-?(\w{3,}))$/;
const MINOR_WORD = /^(?:a|an|the|of|and|or|for|to|in|on|at|by|with|up)$/;
const MAX_WORDS = 24;

export function bareWord(word: string): string {
  return word === '"…"' ? word : word.replace(/[.,;:!?)]{1,4}$/, "").toLowerCase();
}

export function isVerb(word: string): boolean {
  if (VERBS.has(word) || NOUN_VERBS.has(word)) return true;
  const shape = VERB_SHAPE.exec(word);
  return shape !== null && (shape[1] === undefined || VERBS.has(shape[1]) || NOUN_VERBS.has(shape[1]));
}

/** Whether a clause opens with a name such as "Do Not Disturb" or "Save the Cat". */
export function opensWithTitle(words: readonly string[]): boolean {
  const [second, third] = words.slice(1).filter((word) => !MINOR_WORD.test(word));
  const isCapitalised = (word = ""): boolean => /^[A-Z][a-z']+\W*$/.test(word);
  return isCapitalised(words[0]) && isCapitalised(second) &&
    (third === undefined || isCapitalised(third) || /[,:]$/.test(second) || hasFiniteVerb(words, false));
}

/** Whether a later word is the clause's main verb. If so, the first word is a noun and not a command. */
function hasFiniteVerb(words: readonly string[], mayStartWithNoun: boolean): boolean {
  for (let index = 1; index < words.length; index++) {
    const [previous, word, next] = [words[index - 1], bareWord(words[index]), bareWord(words[index + 1] ?? "")];
    if (/[,;:]$/.test(previous) || CLAUSE_OPENERS.has(word)) return false;
    if (previous === "to" || (index > 1 && /^(?:the|an?|your|every|each|any)$/.test(previous))) continue;
    if (FINITE_VERBS.has(word)) return true;
    const hasObject = /^(?:the|an?|our|its|us|most|my|me|every|each)$/.test(next);
    if (hasObject && /[a-z]{2}[^e]ed$/.test(word)) return true;
    if (mayStartWithNoun && index > 1 && hasObject && /[^s]s$/.test(word)) return true;
    if (
      mayStartWithNoun && index > 1 && /[^s]s$/.test(previous) &&
      (isVerb(word) || hasObject && !isPrepositionOrOpener(word))
    ) {
      return true;
    }
  }
  return false;
}

function isPrepositionOrOpener(word: string): boolean {
  return OBJECT_OPENERS.has(word) ||
    /^(?:in|on|at|to|for|from|by|of|against|under|across|about|between|without|inside|behind|per|like|near|via)$/.test(
      word,
    );
}

export function isImperative(clause: string): boolean {
  IMPERATIVE_PREFIX.lastIndex = 0;
  const start = IMPERATIVE_PREFIX.test(clause) ? IMPERATIVE_PREFIX.lastIndex : 0;
  const space = clause.indexOf(" ", start);
  const verb = clause.slice(start, clause[space - 1] === "," ? space - 1 : space).toLowerCase();
  if (space === -1 || !isVerb(verb)) return false;
  const words = clause.slice(start).split(" ", MAX_WORDS);
  if (opensWithTitle(words)) return false;
  const next = bareWord(words[1]);
  if (words[1].endsWith(":") && words.length > 2 && !OBJECT_OPENERS.has(next)) return false;
  if (next === "of" || FINITE_VERBS.has(next) || (verb === "do" && /^(?:not|you|we|i|they)$/.test(next))) return false;
  const isPlainVerb = VERBS.has(verb);
  if (words[0].endsWith(",")) return isPlainVerb;
  // "Trust model - ..." and "Direct and concise" name a term or a trait.
  const isTerm = /^[—–-]$/.test(words[2] ?? "") && !OBJECT_OPENERS.has(next);
  if (!isPlainVerb && (isTerm || (ADJECTIVES.has(verb) && next === "and" && !isVerb(bareWord(words[2] ?? ""))))) {
    return false;
  }
  if (/^(?:make|be) (?:sure|certain)$/.test(`${verb} ${next}`)) return true;
  if (OBJECT_OPENERS.has(next)) return CLAUSE_VERBS.has(verb) || !hasFiniteVerb(words, false);
  if (hasFiniteVerb(words, !isPlainVerb)) return false;
  if (isPlainVerb) return true;
  // "Name branches after the ticket", "Round prices to the cent": a preposition often follows a command's object.
  const hasPreposition = words.slice(2, 6).some((word) =>
    /^(?:to|in|into|with|as|at|on|from|by|against|under)$/.test(word)
  );
  return COMMAND_CUE.test(clause.slice(0, 400)) ||
    (hasPreposition && !isPrepositionOrOpener(next) && !/ (?:this|like) /.test(clause) && clause.endsWith(".") &&
      !/\b(?:our|we|us|its|my)\b/i.test(clause));
}
