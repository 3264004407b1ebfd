// A document of the store, read as leniently as people write them.
import { posix } from "node:path";
import { ignoreInputErrors, SoulError } from "../base/errors.ts";
import { decodeText } from "../base/text.ts";
import { parseToml } from "../base/toml.ts";
import { parseYaml } from "../base/yaml.ts";
import { type Document, scanDocument } from "../markdown/document.ts";
import type { FrontMatter } from "../markdown/front_matter.ts";
import { MARKDOWN } from "../project/include.ts";
import { readOpening } from "../project/location.ts";
import type { Listing } from "./listing.ts";
import { locateListed, type Store, tryNoteBytes } from "./store.ts";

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

/** A list, or one line of items with commas between them. */
export function itemsOf(value: unknown): string[] {
  const items = typeof value === "string" ? value.split(",") : Array.isArray(value) ? value.flat(2) : [];
  return items.filter((item) => typeof item === "string").map((item) => item.trim()).filter(Boolean);
}

/** `#ops` is the tag `ops`. */
export function bareTag(tag: string): string {
  return tag.replace(/^#+(?=[^#])/, "");
}

// YAML forbids a colon and a space in an unquoted value, but people and models write them in titles and descriptions.
const LOOSE_TEXT = /^((?:title|name|description):[ \t]+)([^\s"'[{|>&*!#].*: .*)$(?!\n[ \t]+\S)/gim;

function parseFrontMatter({ source, format }: FrontMatter): unknown {
  const yaml = format === "json"
    ? `{${source}}`
    : source.replace(LOOSE_TEXT, (line, key, text) =>
      /: /.test(text.replace(/ #.*/, "")) ? key + JSON.stringify(text) : line);
  const value = format === "toml" ? parseToml(source) : parseYaml(yaml).value;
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
  const given = [fields.title, fields.name, document.blocks.find(({ level }) => level === 1)?.title]
    .find((text) => typeof text === "string" && text.trim() !== "") as string | undefined;
  const title = given?.replace(/\s+/g, " ").trim() || posix.basename(name).replace(MARKDOWN, "");
  return { name, document, fields, fault, title, tags: itemsOf(fields.tags).map(bareTag) };
}

export function tryNote(store: Store, name: string, listing?: Listing): Note | undefined {
  const bytes = tryNoteBytes(store, name, listing);
  return bytes && ignoreInputErrors(() => parseNote(name, scanDocument(decodeText(bytes))));
}

/** A document read only as far as `maxBytes`. Undefined if it cannot be read. */
export function tryOpening(store: Store, name: string, maxBytes: number, listing?: Listing): NoteOpening | undefined {
  return ignoreInputErrors(() => {
    const opening = readOpening(locateListed(store, name, listing), maxBytes);
    return opening &&
      { ...parseNote(name, scanDocument(decodeText(opening.bytes))), isWhole: opening.bytes.length === opening.size };
  });
}

/** The last `maxChars` of a document, scanned. Undefined if it cannot be read. */
export function tryEnding(store: Store, name: string, maxChars: number): Document | undefined {
  const bytes = tryNoteBytes(store, name);
  return bytes && ignoreInputErrors(() => scanDocument(decodeText(bytes).slice(-maxChars)));
}
