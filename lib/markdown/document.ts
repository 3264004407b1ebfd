import { SoulError } from "../base/errors.ts";
import { MAX_DOCUMENT_BLOCKS } from "../base/limits.ts";
import { lastAtOrBefore, type Range } from "../base/ranges.ts";
import { type Block, createBlockScanner } from "./blocks.ts";
import { findComments } from "./comments.ts";
import { findFrontMatter, type FrontMatterSearch } from "./front_matter.ts";

/** A level-two heading and all that follows it, up to the next. */
export interface Section extends Range {
  readonly title: string;
  /** Where the heading ends. */
  readonly bodyStart: number;
}

export interface Document extends FrontMatterSearch {
  /** The text with every line end turned into a line feed. All offsets refer to this text. */
  readonly text: string;
  readonly blocks: readonly Block[];
  readonly sections: readonly Section[];
  /** HTML comments outside code. */
  readonly comments: readonly Range[];
}

export interface ScanOptions {
  /** False for text that is only a body, where a leading `---` is a thematic break. */
  readonly frontMatter?: boolean;
  /** Names the file in the error for too many blocks. */
  readonly path?: string;
}

function findSections(blocks: readonly Block[], length: number): Section[] {
  const headings = blocks.filter(({ level }) => level === 2);
  return headings.map(({ title, lineStart, end }, index) => (
    { title, start: lineStart, bodyStart: end, end: headings[index + 1]?.lineStart ?? length }
  ));
}

/** Throws if the text has more blocks than the limit. */
export function scanDocument(source: string, options: ScanOptions = {}): Document {
  const text = source.includes("\r") ? source.replace(/\r\n?/g, "\n") : source;
  const { frontMatter, unclosedFrontMatter } = options.frontMatter ?? true ? findFrontMatter(text) : {};
  const { blocks, push } = createBlockScanner();
  for (let start = 0; start < text.length;) {
    const lineFeed = text.indexOf("\n", start);
    const end = start === frontMatter?.start ? frontMatter.end : lineFeed === -1 ? text.length : lineFeed;
    if (start !== frontMatter?.start) push(text.slice(start, end), start);
    if (blocks.length > MAX_DOCUMENT_BLOCKS) {
      const reason = `is over the limit of ${MAX_DOCUMENT_BLOCKS} paragraphs, headings and list items: split it`;
      throw new SoulError("input", reason, { path: options.path });
    }
    start = end + 1;
  }
  const sections = findSections(blocks, text.length);
  return { text, frontMatter, unclosedFrontMatter, blocks, sections, comments: findComments(text, blocks) };
}

/** The text without its front matter. */
export function bodyOf({ text, frontMatter }: Document): string {
  return frontMatter ? text.slice(0, frontMatter.start) + text.slice(frontMatter.end + 1) : text;
}

/** The text under a section's heading, without comments. */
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

/**
 * The text under the first heading whose title passes `isWanted`, up to the next heading of the same or a higher level.
 */
export function findUnder({ blocks, text }: Document, isWanted: (title: string) => boolean): Range | undefined {
  const heading = blocks.find(({ level, title }) => level > 0 && isWanted(title));
  if (!heading) return undefined;
  const next = blocks.find(({ level, start }) => start > heading.start && level > 0 && level <= heading.level);
  return { start: heading.end, end: next?.lineStart ?? text.length };
}
