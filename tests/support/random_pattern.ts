// Patterns that mean the same in Python and in JavaScript, once \w and \b are spelled out.
import * as fc from "fast-check";
import { textOf } from "./fuzz.ts";

const ATOMS = String
  .raw`a b é ж 1 \. - \x20 \n . \w \W \d \D \s \S [ab] [^a] [a-z] [\w-] [^\W\d] [\W1] [^\s.] [\0-a] [\t-z]`;
const atom = fc.constantFrom(...ATOMS.split(" "));
const repeat = fc.constantFrom("", "", "", "*", "+", "?", "{2}", "{1,2}", "+?");
const repeated = (what) => fc.tuple(what, repeat).map((parts) => parts.join(""));

function sequence(depth) {
  const items = [repeated(atom), repeated(atom), fc.constantFrom("\\b", "\\b", "^", "$")];
  if (depth > 0) {
    const inner = sequence(depth - 1);
    const behind = textOf([atom, atom, "\\b", "^", "$", "(?:a\\b|b)", "(?:\\ba|-)"], 3);
    items.push(repeated(fc.tuple(inner, inner).map(([a, b]) => `(${a}|${b})`)));
    items.push(fc.tuple(fc.constantFrom("=", "!"), behind).map(([sign, body]) => `(?<${sign}${body})`));
  }
  return fc.array(fc.oneof(...items), { minLength: 1, maxLength: 4 }).map((all) => all.join(""));
}

export const pattern = sequence(1);
export const subject = textOf([..."aabAéЖ1٣_ .-\n🌊"], 8);
