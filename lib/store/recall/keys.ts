// Gives each cue a key in the index, and lists the keys that a tool call could meet.
import { posix } from "node:path";
import { folderOfGlob } from "../globs.ts";
import type { Cue } from "./cues.ts";

const FIRST_IDEOGRAPH = 0x2e80;

const mix = (hash: number, value: number): number => Math.imul(hash ^ value, 0x01000193);

function keyOfText(text: string): number {
  let hash = 1;
  for (let index = 0; index < text.length; index++) hash = mix(hash, text.charCodeAt(index));
  return hash;
}

/** A key for each three words in a row. In Chinese and Japanese each character counts as a word. */
export function keysOfWords(text: string): number[] {
  const keys: number[] = [];
  let [first, second, word] = [0, 0, 0];
  for (let index = 0; index <= text.length; index++) {
    const code = text.charCodeAt(index);
    const isLetter = code > 127 || (code >= 48 && code <= 57) || ((code | 32) >= 97 && (code | 32) <= 122);
    if (isLetter) word = mix(word || 1, code);
    if (word === 0 || (isLetter && code < FIRST_IDEOGRAPH)) continue;
    if (first !== 0) keys.push(mix(mix(mix(1, first), second), word));
    first = second;
    second = word;
    word = 0;
  }
  return keys;
}

export function keyOfCue(cue: Cue): number {
  if (cue.kind === "quote") return keysOfWords(cue.anchor)[0];
  return keyOfText(cue.kind === "glob" ? folderOfGlob(cue.text) : posix.basename(cue.text));
}

/** The file's name, and each folder above it. */
export function keysOfFile(file: string): number[] {
  const parts = file.split("/");
  return [parts.at(-1)!, ...parts.map((_, depth) => parts.slice(0, depth).map((part) => `${part}/`).join(""))]
    .map(keyOfText);
}
