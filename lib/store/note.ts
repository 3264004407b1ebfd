// A document of the store, read as leniently as people write them.
import { posix } from "node:path";
import { ignoreInputErrors, SoulError } from "../base/errors.ts";
import { decodeText } from "../base/text.ts";
import { parseDate } from "../base/time.ts";
import { parseToml } from "../base/toml.ts";
import { parseYaml } from "../base/yaml.ts";
import { type Document, findUnder, scanDocument } from "../markdown/document.ts";
import type { FrontMatter } from "../markdown/front_matter.ts";
import { readOpening } from "../project/location.ts";
import { isEntry, type Listing, locateNote, MARKDOWN, type Store, tryNoteBytes } from "./store.ts";

export interface Note {
  readonly name: string;
  readonly document: Document;
  /** The front matter, with its keys in lower case. Empty if it cannot be read. */
  readonly fields: Readonly<Record<string, unknown>>;
  readonly fault?: SoulError;
  readonly title: string;
  readonly tags: readonly string[];
}

export interface NoteOpening extends Note {
  /** False if the file goes on after `document`. */
  readonly isWhole: boolean;
}

const ARCHIVE = /(?:^|\/)_?archived?\//i;
const RETIRED = /^\W*(?:super[sc]eded|deprecated|obsolete|replaced|rejected|withdrawn|archived)\b/i;
const STATUS_LINE = /^[ \t*_>-]{0,8}status[*_]{0,2}:[ \t*_]{0,8}(.{1,200})/im;
const HEAD_CHARS = 2000;

/** A list, or one line of items with commas between them. */
export function itemsOf(value: unknown): string[] {
  const items = typeof value === "string" ? value.split(",") : Array.isArray(value) ? value.flat(2) : [];
  return items.filter((item) => typeof item === "string").map((item) => item.trim()).filter(Boolean);
}

/** `#ops` is the tag `ops`. */
export function bareTag(tag: string): string {
  return tag.replace(/^#+(?=[^#])/, "");
}

function parseFrontMatter({ source, format }: FrontMatter): unknown {
  const value = format === "toml" ? parseToml(source) : parseYaml(format === "json" ? `{${source}}` : source).value;
  if (typeof value === "object" && !Array.isArray(value)) return value;
  throw new SoulError("input", "it is not keys and values", { line: 1 });
}

export function parseNote(name: string, document: Document): Note {
  let fields: Note["fields"] = {};
  let fault: SoulError | undefined;
  try {
    const value = document.frontMatter && parseFrontMatter(document.frontMatter);
    fields = Object.fromEntries(Object.entries(value ?? {}).map(([key, item]) => [key.toLowerCase(), item]));
  } catch (error) {
    if (!(error instanceof SoulError)) throw error;
    fault = error;
  }
  const given = typeof fields.title === "string"
    ? fields.title
    : document.blocks.find(({ level }) => level === 1)?.title;
  const title = given?.replace(/\s+/g, " ").trim() || posix.basename(name).replace(MARKDOWN, "");
  return { name, document, fields, fault, title, tags: itemsOf(fields.tags).map(bareTag) };
}

export function tryNote(store: Store, name: string, listing?: Listing): Note | undefined {
  const bytes = tryNoteBytes(store, name, listing);
  return bytes && ignoreInputErrors(() => parseNote(name, scanDocument(decodeText(bytes))));
}

/** A document read only as far as `maxBytes`. Undefined if it cannot be read. */
export function tryOpening(store: Store, name: string, maxBytes: number): NoteOpening | undefined {
  return ignoreInputErrors(() => {
    const opening = readOpening(locateNote(store, name), maxBytes);
    return opening &&
      { ...parseNote(name, scanDocument(decodeText(opening.bytes))), isWhole: opening.bytes.length === opening.size };
  });
}

/** The last `maxChars` of a document, scanned. Undefined if it cannot be read. */
export function tryEnding(store: Store, name: string, maxChars: number): Document | undefined {
  const bytes = tryNoteBytes(store, name);
  return bytes && ignoreInputErrors(() => scanDocument(decodeText(bytes).slice(-maxChars)));
}

/** From the front matter, else from a journal entry's place. NaN if neither says. */
export function createdMs({ name, fields }: Note): number {
  const stated = parseDate(String(fields.created ?? fields.date));
  return Number.isNaN(stated) && isEntry(name) ? parseDate(/\d{4}-\d\d-\d\d/.exec(name)?.[0] ?? "") : stated;
}

/** From the front matter, or from the Status line or section that decision records often have. */
export function statusOf({ fields, document }: Note): string {
  if (typeof fields.status === "string") return fields.status;
  const head = document.text.slice(0, HEAD_CHARS);
  if (!/status/i.test(head)) return "";
  const section = findUnder(document, (title) => /^\W*status\W*$/i.test(title));
  return (section ? document.text.slice(section.start, section.end) : STATUS_LINE.exec(head)?.[1] ?? "").trim();
}

export function isRetired(note: Note): boolean {
  const status = statusOf(note);
  return RETIRED.test(status) || /^\W*super[sc]eded by\b/im.test(status);
}

/** Whether it speaks of the present: it is not a journal entry, archived or superseded. */
export function isCurrent(note: Note): boolean {
  return !isEntry(note.name) && !ARCHIVE.test(note.name) && !isRetired(note);
}

/** The number that a decision record's name starts with. A date is not one. */
export function numberOf(name: string): number | undefined {
  const digits = /^(?:adr[-_ ]?)?(\d{1,6})(?!\d|-\d\d-\d\d)/i.exec(posix.basename(name))?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** Finds the document that an item of `supersedes` means: a path, a name, a link or a number. */
export function createResolver(names: readonly string[]): (from: string, item: string) => string | undefined {
  const known = new Map<string, string>();
  for (const name of names) {
    known.set(name.replace(MARKDOWN, ""), name);
    if (!isEntry(name) && numberOf(name) !== undefined) known.set(`${posix.dirname(name)}#${numberOf(name)}`, name);
  }
  return (from, item) => {
    const written = (/\]\(([^)]+)\)/.exec(item)?.[1] ?? item).replace(/^\[\[|\]\]$/g, "").replace(MARKDOWN, "");
    const folder = posix.dirname(from);
    const number = /^(?:adr[-_ ]?|#)?(\d+)$/i.exec(written)?.[1];
    const keys = [posix.join(folder, written), written, written.replace(/^[^/]*\//, "")];
    return [...keys, ...number ? [`${folder}#${Number(number)}`, `decisions#${Number(number)}`] : []]
      .map((key) => known.get(key)).find((name) => name !== undefined && name !== from);
  };
}
