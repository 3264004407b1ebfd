// Changes the keys that a write sets, and leaves every other line of the front matter as its owner wrote it.
import { isDeepStrictEqual } from "node:util";
import { SoulError } from "../base/errors.ts";
import { indexLines } from "../base/ranges.ts";
import { scanDocument } from "../markdown/document.ts";
import { type Note, parseNote } from "./note.ts";

export type FieldValues = Readonly<Record<string, unknown>>;

const KEY_LINE = /^["']?([^\s#"':-][^"':]*?)["']?[ \t]*:(?:\s|$)/;
const QUOTED_OR_COMMENT = /"(?:[^"\\]|\\.)*"|'[^']*'|(?<!\S)#.*/g;
// Text that every YAML reader takes for text.
const PLAIN = /^(?!(?:true|false|null|yes|no|on|off|y|n)$)[a-z][\w ./-]*(?<! )$|^\d{4}-\d\d-\d\dT[\d:.]+[+-][\d:]+$/i;

function formatValue(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(formatValue).join(", ")}]`;
  if (typeof value !== "string") return JSON.stringify(value);
  // Escaping its quotes would hide `"token": "..."` from the gate.
  if (/^[^\0-\x1f"]*"[^\0-\x1f]*$/.test(value)) return `'${value.replaceAll("'", "''")}'`;
  return PLAIN.test(value) ? value : JSON.stringify(value);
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

/** The lines of a key and its value, less the comments after it. If there is no such key, the place for a new one. */
function spanOf(lines: readonly string[], key: string): [number, number] {
  const start = lines.findIndex((line) => KEY_LINE.exec(line)?.[1].toLowerCase() === key.toLowerCase());
  if (start === -1) return [lines.length, lines.length];
  let end = start + 1;
  for (let index = end; index < lines.length && !KEY_LINE.test(lines[index]); index++) {
    if (!/^(?:#|\s*$)/.test(lines[index])) end = index + 1;
  }
  return [start, end];
}

/** A key as its writer spelled it, with the comments above it. None if it has another value there. */
function copyField(source: Note | undefined, key: string, value: unknown): string[] {
  if (source?.document.frontMatter?.format !== "yaml" || !isDeepStrictEqual(source.fields[key.toLowerCase()], value)) {
    return [];
  }
  const lines = source.document.frontMatter.source.replace(/\n$/, "").split("\n");
  const [start, end] = spanOf(lines, key);
  const above = lines.slice(0, start).findLastIndex((line) => line[0] !== "#");
  return start === end ? [] : lines.slice(above + 1, end);
}

/** One line in the place of `old`, with the key's spelling and the comments that those lines had. */
function formatField(key: string, value: unknown, old: readonly string[]): string[] {
  const [beside, ...below] = old.map((line) => line.match(QUOTED_OR_COMMENT)?.find((token) => token[0] === "#"));
  const name = KEY_LINE.exec(old[0] ?? "")?.[1] ?? key;
  return [
    `${formatValue(name)}: ${formatValue(value)}${beside ? ` ${beside}` : ""}`,
    ...below.flatMap((comment) => comment ?? []),
  ];
}

/**
 * `raw` is a file's text with its own line ends. A value that is undefined, or is there already, is left alone. One
 * that `source` has is copied as it is written there, since a parsed value has lost its type and its comments.
 */
export function setFields(raw: string, values: FieldValues, path: string, source?: Note): string {
  const note = parseNote(path, scanDocument(raw));
  const changes = Object.entries(values)
    .filter(([key, value]) => value !== undefined && !isDeepStrictEqual(note.fields[key.toLowerCase()], value));
  if (changes.length === 0) return raw;
  requireFields(note, path);
  if (note.document.frontMatter?.format === "json") {
    const keys = changes.map(([key]) => key).join(", ");
    throw new SoulError("input", `its front matter is JSON, which soul does not rewrite: set ${keys} by hand`, {
      path,
    });
  }
  if (values.tags !== undefined && [note.fields.tags].flat(2).some((tag) => tag && typeof tag === "object")) {
    throw new SoulError("input", "its tags are not a list of words, so none can be added: make them one", { path });
  }
  const end = lineEndOf(raw);
  const lines = splitLines(note.document.frontMatter ? raw : `---${end}---${end}${end}${raw}`);
  const [opening, closing] = delimitersOf(note) ?? [0, 1];
  const keys = lines.slice(opening + 1, closing);
  for (const [key, value] of changes) {
    if (note.document.frontMatter?.format === "toml") {
      // A new key goes first, since a line further down may belong to a table.
      const at = keys.findIndex((line) => line.split("=")[0].trim().toLowerCase() === key.toLowerCase());
      keys.splice(Math.max(0, at), at === -1 ? 0 : 1, `${key} = ${JSON.stringify(value)}${end}`);
      continue;
    }
    const [start, next] = spanOf(keys, key);
    const copied = copyField(source, key, value);
    const field = copied.length > 0 ? copied : formatField(key, value, keys.slice(start, next));
    keys.splice(start, next - start, ...field.map((line) => line + end));
  }
  const text = [...lines.slice(0, opening + 1), ...keys, ...lines.slice(closing)].join("");
  // Every scalar is read back as text.
  const asRead = (value: unknown): unknown =>
    typeof value === "boolean" && note.document.frontMatter?.format !== "toml" ? String(value) : value;
  const expected = {
    ...note.fields,
    ...Object.fromEntries(changes.map(([key, value]) => [key.toLowerCase(), asRead(value)])),
  };
  if (isDeepStrictEqual(parseNote(path, scanDocument(text)).fields, expected)) return text;
  throw new SoulError("input", "its front matter cannot be changed safely: write it with one key on each line", {
    path,
  });
}

/** A new document. Its body is never searched for keys, even if it starts with what looks like front matter. */
export function composeDocument(body: string, values: FieldValues, path: string, source?: Note): string {
  return `${setFields("", values, path, source)}${body}\n`;
}
