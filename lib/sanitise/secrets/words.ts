// Searches a text for several dozen words at once, several times faster than a regular expression does.
import { matchAt } from "../../base/matches.ts";

/** The first word at or after `from`, in any case. Of two that start at one place, the longer is found. */
type NextWord = (from: number) => RegExpExecArray | undefined;

const PREFIX_CHARS = 3;
const CODES = 0x100;

function findPrefix(codes: Uint8Array, from: number, first: Int32Array, second: Int32Array, third: Int32Array): number {
  let afterOne = 0;
  let afterTwo = 0;
  for (let at = from, end = codes.length; at < end; at++) {
    const code = codes[at];
    if ((afterTwo & third[code]) !== 0) return at - 2;
    afterTwo = afterOne & second[code];
    afterOne = first[code];
  }
  return -1;
}

/**
 * Gives each word's three-character prefix a bit, and sets that bit in three tables, indexed by the prefix's first,
 * second and third character. The regular expression runs only where three consecutive characters have a bit in common.
 * Prefixes may share a bit, and characters a table entry, which costs only an extra attempt.
 */
export function createWordFinder(words: readonly string[]): (text: string) => NextWord {
  const escaped = words.toSorted((a, b) => b.length - a.length).map((word) => word.replace("(", "\\("));
  const pattern = new RegExp(escaped.join("|"), "iy");
  const tables = Array.from({ length: PREFIX_CHARS }, () => new Int32Array(CODES));
  for (const [index, prefix] of [...new Set(words.map((word) => word.slice(0, PREFIX_CHARS)))].entries()) {
    const bit = 1 << index % 32;
    for (const [position, table] of tables.entries()) {
      const character: string | undefined = prefix[position];
      if (character === undefined) table.forEach((_, code) => table[code] |= bit);
      else for (const cased of [character, character.toUpperCase()]) table[cased.charCodeAt(0) % CODES] |= bit;
    }
  }
  const [first, second, third] = tables;
  return (text) => {
    // Latin-1 gives one byte for each UTF-16 code unit, so offsets stay the same. Bytes are faster to read than a
    // string.
    const codes = Buffer.from(text, "latin1");
    return (from) => {
      for (let at = from; (at = findPrefix(codes, at, first, second, third)) !== -1; at++) {
        const match = matchAt(pattern, text, at);
        if (match) return match;
      }
    };
  };
}
