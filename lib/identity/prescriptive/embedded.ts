// A sentence can mention a duty without imposing it: "Stories that conclude you should sail are wrong". These functions
// mask the modal verb of such a clause, so that the rest of the sentence can still be checked.
import * as wording from "../../../patterns/prescriptive.ts";

// The words that frame a clause stand close to its modal verb.
const MAX_FRAME_CHARS = 140;

function maskDuties(text: string, isEmbedded: (before: string, after: string) => boolean): string {
  return text.replace(wording.DUTY_WORDS, (words: string, index: number) => {
    const before = text.slice(Math.max(0, index - MAX_FRAME_CHARS), index);
    // A modal verb in capitals is a rule wherever it stands.
    return /[a-z]/.test(words) && isEmbedded(before, text.slice(index + words.length)) ? "…" : words;
  });
}

/** Masks the duties in reported speech and indirect questions. */
export function maskReportedDuties(text: string): string {
  return maskDuties(text, (before) => wording.BEFORE_REPORTED_DUTY.test(before));
}

/** Masks the duties in definitions and relative clauses. A sentence that ends in a colon introduces the duties. */
export function maskDefiningDuties(text: string): string {
  if (text.endsWith(":")) return text;
  // In "At the end of a session you must commit", the noun before "you" belongs to the opening phrase.
  const mayBeRelative = !wording.OPENING_CLAUSE.test(text);
  return maskDuties(text, (before, after) =>
    wording.BEFORE_DEFINING_DUTY.test(before) ||
    (mayBeRelative && wording.VERB_WITHOUT_OBJECT.test(after) && wording.BEFORE_RELATIVE_DUTY.test(before)));
}
