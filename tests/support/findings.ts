import { checkSubject } from "../../lib/rules/engine.ts";
import { createSubject } from "../../lib/rules/subject.ts";
import { BUILT_IN_RULES } from "../../lib/validate/registry.ts";
import { withVoice } from "./profiles.ts";

/** Where `withVoice` puts its text. */
export const VOICE_LINE = 16;

export function findingsOf(content, role = "profile", rules = BUILT_IN_RULES) {
  const active = rules.map((rule) => ({ rule, level: rule.severity }));
  return checkSubject(createSubject(content, "SOUL.md", role), active).findings;
}

/** The rules that flag `text` in an otherwise clean profile. */
export function rulesFor(text) {
  return findingsOf(withVoice(text)).map(({ rule }) => rule);
}

/** The texts for which `read` does not return `expected`, each with its result, so that one run shows every failure. */
export function exceptions(texts, read, expected) {
  return texts.map((text) => [text, read(text)]).filter(([, got]) => JSON.stringify(got) !== JSON.stringify(expected));
}
