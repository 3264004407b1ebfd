// Searches a text for any of several dozen words at once. A regular expression takes several times as long for it.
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
 * Each prefix of three characters has a bit, which is set in three tables at its first, second and third character.
 * The pattern is tried only where a bit survives all three. Prefixes and characters may share a place in the tables.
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
    // Latin-1 keeps the low byte of each character, and so the offsets. Bytes are faster to read than a string.
    const codes = Buffer.from(text, "latin1");
    return (from) => {
      for (let at = from; (at = findPrefix(codes, at, first, second, third)) !== -1; at++) {
        const match = matchAt(pattern, text, at);
        if (match) return match;
      }
    };
  };
}
