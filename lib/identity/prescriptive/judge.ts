// Decides whether a sentence states a rule, and which kind. The kind determines whether it is an error or advice.
import * as wording from "../../../patterns/prescriptive.ts";
import { ADJECTIVES, VERBS } from "../../../patterns/verbs.ts";
import { plainText, type Sentence } from "../../rules/sentences.ts";
import { maskDefiningDuties, maskReportedDuties } from "./embedded.ts";
import { bareWord, isImperative, isVerb, opensWithTitle } from "./imperative.ts";

export type Prescription = "command" | "obligation" | "rule-list" | "imperative" | "other-language";

// The words that mark a rule come early in a sentence. These limits keep a very long sentence cheap to check.
const MAX_JUDGED_CHARS = 400;
const MAX_CLAUSES = 8;
const FIRST_WORD = /[a-z-]{1,32}/iy;
const OWN_SUBJECT = /^(?:I|we|they)\b/;
const ABOUT_US = /\b(?:we|our|us|they|their|I|my)\b/;

/** The sentence, and each later place in it where a command could begin. */
function clausesOf(text: string): string[] {
  const clauses = [text];
  if (!/[,;:—–]| - /.test(text)) return clauses;
  const label = /[:—–]| - /.test(text) ? wording.LABEL.exec(text) : null;
  if (label && wording.DESCRIBING_LABEL.test(label[1])) return clauses;
  if (label) clauses.push(text.slice(label[0].length));
  const opening = clauses.at(-1)!;
  const breaks = wording.OPENING_CLAUSE.test(opening) ? /[,;:] (?:then |and |but )?/g : /; (?:then |and |but )?/g;
  let hasSubject = false;
  for (let found = breaks.exec(opening); found && clauses.length < MAX_CLAUSES; found = breaks.exec(opening)) {
    // In "When it drifts, we note it, check the log and wait", every verb has the subject "we".
    if (hasSubject && found[0][0] === ",") continue;
    const clause = opening.slice(breaks.lastIndex);
    hasSubject = OWN_SUBJECT.test(clause);
    clauses.push(clause);
  }
  return clauses;
}

function withoutRuleLabel(text: string): string {
  return text.replace(wording.RULE_LABEL, "").trimStart();
}

function isCommand(clause: string, { place }: Sentence, isFragment: boolean): boolean {
  if (wording.PROHIBITION.test(clause)) return !isFragment;
  const match = wording.LEADING.exec(clause);
  if (!match) return false;
  const keyword = match[1].toLowerCase();
  const [word, after = ""] = clause.slice(match[0].length).split(" ", 2);
  const verb = bareWord(word);
  const isKnownVerb = isVerb(verb);
  if (!isKnownVerb && wording.NOT_A_COMMAND.test(verb)) return false;
  if (wording.SHOUTED.test(clause)) return true;
  if (wording.IDIOM.test(clause) || (isFragment && (!isKnownVerb || ABOUT_US.test(clause)))) return false;
  if (opensWithTitle(clause.split(" ", 24))) return place === "heading" && isKnownVerb && !/ [a-z]{4}/.test(clause);
  if (keyword.startsWith("do")) return true;
  const standsAlone = word !== bareWord(word) || /^(?:and|but|to|about|)$/.test(after);
  if (isKnownVerb) return !(ADJECTIVES.has(verb) && standsAlone);
  // An unlisted word counts as a verb if an object follows it. "Always curious about" and "Never asks the" fail.
  return !/[^s]s$/.test(verb) && !standsAlone && (keyword.startsWith("must") || verb === "have" ||
    /^(?:the|an?|your|any|every|each|all|it|them|"…")$/.test(bareWord(after)));
}

/** Whether a modal that `pattern` finds imposes a duty on its subject. */
function statesDuty(pattern: RegExp, text: string): boolean {
  const match = pattern.exec(text);
  if (!match) return false;
  const [, qualifier, word, after = ""] = match;
  const subject = text.slice(0, match.index + 1);
  const verb = bareWord(word);
  const isUniversal = wording.UNIVERSAL.test(subject);
  if (
    wording.REPORTED.test(isUniversal ? subject.slice(3) : subject) ||
    /\b(?:a|the|do(?:es)?(?:n't| not))$/i.test(subject)
  ) return false;
  if (verb === "have") return /^(?:an?|at|no|its|their|exactly|\w{3,}[^s]s)$/.test(after);
  if (wording.GUESSING.test(verb)) return false;
  if (wording.SPEAKER.test(subject)) return pattern === wording.MUST && qualifier !== undefined;
  return verb !== "be" || qualifier !== undefined || isUniversal ||
    !/^(?:an?|the|so|very|\w+ing|tired|one|why)$/.test(bareWord(after));
}

function isObligation(text: string): boolean {
  const direct = wording.ON_THE_READER.exec(text);
  if (direct && !wording.REPORTED.test(text.slice(0, direct.index))) {
    const rest = text.slice(direct.index + direct[0].length - (direct[1]?.length ?? 0));
    const isGuess =
      /^(?:have (?:been|\w+ed|seen|heard|known)|be (?:wondering|thinking|new|joking|able|tired)|(?:know|think|wonder|feel|find|notice|see|forgive|like|agree|believe|recogni[sz]e|remember a)\b)/i
        .test(rest);
    const isHedge = /may not$/i.test(direct[0].replace(/ \S+$/, "")) &&
      /^(?:have|be|need|want|realise|realize|expect)\b/.test(rest);
    return !isGuess && !isHedge;
  }
  const verdict = wording.VERDICT.exec(text);
  if (verdict && !wording.REPORTED.test(text.slice(0, verdict.index))) return true;
  const shouted = wording.CAPITAL_MODAL.exec(text);
  return (shouted !== null && !wording.REPORTED.test(text.slice(0, shouted.index + 1))) ||
    wording.NONE_MAY.test(text) ||
    statesDuty(wording.MUST, text);
}

function isInOtherLanguage(clause: string): boolean {
  return wording.MAY_BE_OTHER_LANGUAGE.test(clause) && wording.OTHER_LANGUAGES.some((pattern) => pattern.test(clause));
}

function mayOpenRule(text: string): boolean {
  if (wording.RULE_OPENING.test(text)) return true;
  FIRST_WORD.lastIndex = 0;
  return FIRST_WORD.test(text) && isVerb(text.slice(0, FIRST_WORD.lastIndex).toLowerCase());
}

/** A cheap filter that rules out most sentences. It is true for every sentence that `judge` would flag. */
export function mayPrescribe(sentence: Sentence): boolean {
  const { raw, place } = sentence;
  if (place === "heading" && wording.RULE_HEADING.test(plainText(sentence))) return true;
  return place === "header-cell" || mayOpenRule(raw) || wording.MODAL.test(raw) || wording.RULE_MARK.test(raw);
}

export function judge(sentence: Sentence): Prescription | undefined {
  const { place, isFirst } = sentence;
  const whole = plainText(sentence);
  const text = whole.slice(0, MAX_JUDGED_CHARS);
  if (place === "header-cell" && wording.RULE_TABLE_HEADER.test(text)) return "rule-list";
  if (place === "heading" && wording.RULE_HEADING.test(text)) return "rule-list";
  if (whole.endsWith("?") || wording.ATTRIBUTION.test(text) || wording.KEYWORD_DEFINITION.test(text)) return undefined;

  // A paragraph that starts in lower case may be the rest of a sentence from somewhere else.
  const isFragment = place === "paragraph" && isFirst && /^[a-z][^:]*$/.test(text);
  const clauses = clausesOf(text).filter(mayOpenRule);
  if (clauses.some((clause) => isCommand(clause, sentence, isFragment))) return "command";
  const hasModal = wording.MODAL.test(text);
  const unreported = hasModal ? maskReportedDuties(text) : text;
  const asserted = hasModal ? maskDefiningDuties(unreported) : text;
  const mayOblige = hasModal && (!isFragment || /^(?:you|the) /.test(text));
  if (mayOblige && isObligation(withoutRuleLabel(asserted))) return "obligation";

  // One word is too little to judge, unless a condition leads up to it: "When in doubt, ask."
  const loneVerb = wording.CONDITION.test(text) && /^[^,]+, \w+[.!]?$/.test(text)
    ? clauses.find((clause) => VERBS.has(bareWord(clause)))
    : undefined;
  const imperative = isFragment || place === "header-cell" ? undefined : clauses.find(isImperative) ?? loneVerb;
  if (imperative !== undefined) {
    const [, rest] = imperative.split(wording.LATER_KEYWORD, 2);
    const isInsistent = wording.INSISTENT.test(imperative) || wording.RULE_LABEL.test(text) ||
      clauses.some((clause) => clause !== imperative && wording.CONDITION.test(clause));
    return isInsistent || (rest !== undefined && isCommand(rest, sentence, false)) ? "command" : "imperative";
  }
  if (hasModal && !isFragment && statesDuty(wording.SHOULD, asserted)) {
    return wording.UNIVERSAL.test(text) || /^your /i.test(text) ? "obligation" : "imperative";
  }
  // A rule can be worded as a definition, and word lists cannot tell the two apart, so this is only advice.
  if (mayOblige && asserted !== unreported && isObligation(withoutRuleLabel(unreported))) return "imperative";
  return clauses.some(isInOtherLanguage) ? "other-language" : undefined;
}
