// A cue is what brings a document back: a path that it names, or a line of output that it quotes. This file gives each
// cue a key, and lists the keys that a tool call could meet. It runs after most tool calls, so it loads no parser.
import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { folderOfGlob, matchesGlob } from "../globs.ts";

export interface PathCue {
  /** A `path` is from the root. An `ending` may also be the last parts of a file's path. */
  readonly kind: "path" | "ending" | "glob";
  readonly text: string;
  /** The one file that had this ending when the index was made. */
  readonly only?: string;
}

export interface QuoteCue {
  readonly kind: "quote";
  /** With single spaces. */
  readonly text: string;
  /** Its three most telling words in a row. */
  readonly anchor: string;
}

export type Cue = PathCue | QuoteCue;

export interface CommandOutput {
  readonly command: string;
  readonly text: string;
}

const FIRST_IDEOGRAPH = 0x2e80;
const FAILURE_WORD =
  /err(?:or|no)?\b|fail|fatal|panic|exception|denied|refused|invalid|unexpected|unknown|missing|unable|timed? ?out|can(?:not|'t)|\bnot?\b|\bE[A-Z]{4,}\b/i;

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

/** `file` is from the root. */
export function namesFile({ kind, text, only }: PathCue, root: string, file: string): boolean {
  if (kind === "glob") return matchesGlob(text, file);
  if (text === file) return true;
  // The file that the ending meant may have moved since.
  return kind === "ending" && file.endsWith(`/${text}`) &&
    (only === undefined || only === file || !existsSync(join(root, only)));
}

/** A quotation has to read as a failure, or be most of a line that is not a script's echo of its command. */
export function quotesOutput({ text: quote }: QuoteCue, { command, text }: CommandOutput): boolean {
  if (command.includes(quote)) return false;
  return text.split(/[\r\n]/).map((line) => line.replace(/\s+/g, " ").trim()).some((line) =>
    line.includes(quote) && (FAILURE_WORD.test(quote) || (2 * quote.length >= line.length && !/^[>$+] /.test(line)))
  );
}
