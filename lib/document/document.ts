import { SoulError } from "../project/errors.ts";
import { MAX_DOCUMENT_BLOCKS } from "../project/limits.ts";
import { type Block, createBlockScanner, type Range } from "./blocks.ts";
import { findComments } from "./comments.ts";
import { lastAtOrBefore } from "./positions.ts";

export interface FrontMatter extends Range {
  /** The YAML between the two `---` lines. */
  readonly source: string;
}

/** A level-two heading and all that follows it, up to the next. */
export interface Section extends Range {
  readonly title: string;
  /** Where the heading ends. */
  readonly bodyStart: number;
}

export interface Document {
  /** With every line end turned into a line feed. All offsets count in it. */
  readonly text: string;
  readonly frontMatter?: FrontMatter;
  /** Where a `---` opened front matter that nothing closed. */
  readonly unclosedFrontMatter?: number;
  readonly blocks: readonly Block[];
  readonly sections: readonly Section[];
  /** HTML comments outside code. */
  readonly comments: readonly Range[];
}

export interface ScanOptions {
  /** False for text that is only a body, where a leading `---` is a thematic break. */
  readonly frontMatter?: boolean;
  /** For the error that is thrown past the limit on blocks. */
  readonly path?: string;
}

const DELIMITER = /^---[ \t]*$/;
const PREFACE = /^\s*$|^# |^<!--.*-->\s*$/;
const KEY = /^[a-z][a-z_]*:/;

/** Calls `take` with each line of `chunks`, wherever the chunks happen to end. Returns the whole text. */
function forEachLine(chunks: Iterable<string>, take: (line: string, start: number) => void): string {
  let text = "";
  let partial = "";
  let start = 0;
  let endedInReturn = false;
  for (const raw of chunks) {
    if (raw === "") continue;
    const rest: string = endedInReturn && raw[0] === "\n" ? raw.slice(1) : raw;
    const chunk = rest.includes("\r") ? rest.replace(/\r\n?/g, "\n") : rest;
    endedInReturn = rest.endsWith("\r");
    let cursor = 0;
    for (let end = chunk.indexOf("\n"); end !== -1; end = chunk.indexOf("\n", cursor)) {
      take(partial + chunk.slice(cursor, end), start);
      partial = "";
      cursor = end + 1;
      start = text.length + cursor;
    }
    partial += chunk.slice(cursor);
    text += chunk;
  }
  if (partial !== "") take(partial, start);
  return text;
}

function findSections(blocks: readonly Block[], length: number): Section[] {
  const headings = blocks.filter(({ level }) => level === 2);
  return headings.map(({ title, lineStart, end }, index) => (
    { title, start: lineStart, bodyStart: end, end: headings[index + 1]?.lineStart ?? length }
  ));
}

/**
 * Scans text, or a stream of it, in one pass. Front matter may have blank lines above it. It may also have a title or
 * a comment above it if its first line is a lower-case key, since two thematic breaks would look the same otherwise.
 */
export function scanDocument(source: string | Iterable<string>, options: ScanOptions = {}): Document {
  const scanner = createBlockScanner();
  let place = (options.frontMatter ?? true ? "above" : "body") as "above" | "inside" | "body";
  let held: string[] = [];
  let heldStart = 0;
  let frontMatter: FrontMatter | undefined;

  function refuse(): never {
    const reason = `is over the limit of ${MAX_DOCUMENT_BLOCKS} paragraphs, headings and list items: split it`;
    throw new SoulError("input", reason, { path: options.path });
  }

  function releaseHeld(): void {
    for (const line of held) {
      scanner.push(line, heldStart);
      heldStart += line.length + 1;
    }
    held = [];
    place = "body";
  }

  const text = forEachLine(typeof source === "string" ? [source] : source, (line, start) => {
    if (scanner.blocks.length > MAX_DOCUMENT_BLOCKS) refuse();
    if (place === "inside" && held.length === 1 && scanner.blocks.length > 0 && !KEY.test(line)) releaseHeld();
    if (place === "body") return scanner.push(line, start);
    const isDelimiter = DELIMITER.test(line);
    if (place === "above" && !isDelimiter) {
      if (!PREFACE.test(line)) place = "body";
      scanner.push(line, start);
    } else if (place === "above") {
      [place, held, heldStart] = ["inside", [line], start];
    } else if (isDelimiter) {
      frontMatter = { start: heldStart, end: start + line.length, source: `${held.slice(1).join("\n")}\n` };
      [place, held] = ["body", []];
    } else held.push(line);
  });
  const unclosedFrontMatter = place === "inside" ? heldStart : undefined;
  releaseHeld();

  const { blocks } = scanner;
  if (blocks.length > MAX_DOCUMENT_BLOCKS) refuse();
  const sections = findSections(blocks, text.length);
  return { text, frontMatter, unclosedFrontMatter, blocks, sections, comments: findComments(text, blocks) };
}

/** The text without its front matter. */
export function bodyOf({ text, frontMatter }: Document): string {
  return frontMatter ? text.slice(0, frontMatter.start) + text.slice(frontMatter.end + 1) : text;
}

/** What stands under a section's heading, less its comments. */
export function bodyOfSection(document: Document, { bodyStart, end }: Section): string {
  return withoutComments(document, { start: bodyStart, end });
}

export function withoutComments({ text, comments }: Document, { start: from, end }: Range): string {
  let body = "";
  let cursor = from;
  const first = Math.max(0, lastAtOrBefore(comments, from, ({ start }) => start));
  for (let index = first; index < comments.length && comments[index].start < end; index++) {
    body += text.slice(cursor, comments[index].start);
    cursor = Math.max(cursor, comments[index].end);
  }
  return body + text.slice(cursor, end);
}
