import { closestMatch } from "leven";

const MAX_WORD_CHARS = 64;

/** A hint for a message about an unknown word. It names the nearest known word, or all of them if none is near. */
export function suggest(word: string, known: readonly string[]): string {
  const lowered = known.map((candidate) => candidate.toLowerCase());
  const typed = word.slice(0, MAX_WORD_CHARS).toLowerCase();
  const nearest = closestMatch(typed, lowered, { maxDistance: Math.max(2, Math.floor(typed.length / 3)) }) ??
    lowered.find((candidate) => typed.length > 2 && candidate.includes(typed));
  return nearest ? `did you mean "${known[lowered.indexOf(nearest)]}"?` : `expected one of ${known.join(", ")}`;
}
