// Changes the keys that a write sets, and leaves every other line of the front matter as its owner wrote it.
import { isDeepStrictEqual } from "node:util";
import { scanDocument } from "../document/document.ts";
import { indexLines } from "../document/positions.ts";
import { SoulError } from "../project/errors.ts";
import { type Note, parseNote } from "./note.ts";

export type FieldValues = Readonly<Record<string, unknown>>;

const KEY_LINE = /^["']?([^\s#"':-][^"':]*?)["']?[ \t]*:(?:\s|$)/;
// Text that every YAML reader takes for text.
const PLAIN = /^(?!(?:true|false|null|yes|no|on|off|y|n)$)[a-z][\w ./-]*(?<! )$|^\d{4}-\d\d-\d\dT[\d:.]+[+-][\d:]+$/i;

function formatValue(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(formatValue).join(", ")}]`;
  return typeof value === "string" && PLAIN.test(value) ? value : JSON.stringify(value);
}

export function lineEndOf(text: string): string {
  return /\r\n|\n/.exec(text)?.[0] ?? "\n";
}

/** Throws if the front matter cannot be read, since a rewrite could then lose some of it. */
export function requireFields({ fault, document }: Note, path: string): void {
  if (!fault) return;
  const line = indexLines(document.text).lineAt(document.frontMatter!.start) + (fault.line ?? 0);
  throw new SoulError("input", `front matter: ${fault.reason}`, { path, line });
}

/** Each line with its line end, so that joining them gives the text back. */
export function splitLines(text: string): string[] {
  return text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];
}

/** The numbers, from 0, of the two `---` lines. */
export function delimitersOf({ document: { text, frontMatter } }: Note): [number, number] | undefined {
  const lines = frontMatter && indexLines(text.slice(0, frontMatter.end));
  return lines && [lines.lineAt(frontMatter.start) - 1, lines.lineAt(frontMatter.end) - 1];
}

/** `raw` is a file's text with its own line ends. A value that is undefined, or is there already, is left alone. */
export function setFields(raw: string, values: FieldValues, path: string): string {
  const note = parseNote(path, scanDocument(raw));
  const changes = Object.entries(values)
    .filter(([key, value]) => value !== undefined && !isDeepStrictEqual(note.fields[key.toLowerCase()], value));
  if (changes.length === 0) return raw;
  requireFields(note, path);
  const end = lineEndOf(raw);
  const lines = splitLines(note.document.frontMatter ? raw : `---${end}---${end}${end}${raw}`);
  const opening = delimitersOf(note)?.[0] ?? 0;
  let closing = delimitersOf(note)?.[1] ?? 1;
  for (const [key, value] of changes) {
    const found = lines.findIndex((line, index) =>
      index > opening && index < closing && KEY_LINE.exec(line)?.[1].toLowerCase() === key.toLowerCase()
    );
    const start = found === -1 ? closing : found;
    let next = found === -1 ? closing : found + 1;
    for (let index = next; index < closing && !KEY_LINE.test(lines[index]); index++) {
      if (!/^\s*(?:#|$)/.test(lines[index])) next = index + 1;
    }
    const comments = lines.slice(start, next).filter((line) => /^\s*#/.test(line));
    lines.splice(start, next - start, `${formatValue(key)}: ${formatValue(value)}${end}`, ...comments);
    closing += 1 + comments.length - (next - start);
  }
  const text = lines.join("");
  const expected = { ...note.fields, ...Object.fromEntries(changes.map(([key, value]) => [key.toLowerCase(), value])) };
  if (isDeepStrictEqual(parseNote(path, scanDocument(text)).fields, expected)) return text;
  throw new SoulError("input", "its front matter cannot be changed safely: write it with one key on each line", {
    path,
  });
}
