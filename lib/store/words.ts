// A writer's text and flags, and the keys that they set.
import { isDeepStrictEqual } from "node:util";
import { SoulError } from "../base/errors.ts";
import { bodyOf, scanDocument } from "../markdown/document.ts";
import { isUsualKey } from "../markdown/front_matter.ts";
import { requireFields } from "./fields.ts";
import { bareTag, type Note, parseNote } from "./note.ts";

export interface Words {
  readonly text: string;
  readonly title?: string;
  readonly tags?: readonly string[];
  readonly status?: string;
  readonly supersedes?: readonly string[];
  readonly isPinned?: boolean;
  /** Globs of the files that it is about. */
  readonly paths?: readonly string[];
}

/** A key such as "Decided" is more likely a label in the writer's text than something that they mean to set. */
function hasOwnKeys({ document: { frontMatter } }: Note): boolean {
  const keys = frontMatter?.source.match(/^[\s{"']*[\w-]+(?=["']? ?[:=])/gm) ?? [];
  return keys.map((key) => key.replace(/^\W+/, "")).some((key) => /^[a-z]/.test(key) || isUsualKey(key));
}

/** An append takes no word out of a document, and moves none away from the heading that it stands under. */
function fitsAppend(given: Note, held: Note): boolean {
  const isAtTop = given.document.text.slice(0, given.document.frontMatter?.start).trim() === "";
  return isAtTop &&
    Object.entries(given.fields).every(([key, value]) =>
      isUsualKey(key) || !Object.hasOwn(held.fields, key) || isDeepStrictEqual(held.fields[key], value)
    );
}

/**
 * The writer's text, apart from any front matter that came with it. When in doubt, all of it is text. Throws if there
 * is no text. `appendedTo` is the document that it will end.
 */
export function splitWords({ text }: Words, appendedTo?: Note): { readonly body: string; readonly note: Note } {
  const whole = parseNote("", scanDocument(text));
  const isFrontMatter = hasOwnKeys(whole) && (!appendedTo || fitsAppend(whole, appendedTo));
  const note = isFrontMatter ? whole : parseNote("", scanDocument(text, { frontMatter: false }));
  requireFields(note, "the text");
  const body = bodyOf(note.document).replace(/^\s*\n/, "").trimEnd();
  if (body.trim() === "") {
    throw new SoulError("input", "the text is empty: give it as an argument or on standard input");
  }
  return { body, note };
}

/** Every tag of every list, once, in its first spelling. Undefined if the first list has them all. */
export function widenTags(held: readonly string[], ...more: (readonly string[])[]): string[] | undefined {
  const tags = [...held];
  for (const tag of more.flat().map(bareTag)) {
    if (!tags.some((known) => known.toLowerCase() === tag.toLowerCase())) tags.push(tag);
  }
  return tags.length > held.length ? tags : undefined;
}

/** The items of a list that a write adds to. Undefined if the document has them all. */
export function widenList(held: readonly string[], more: readonly string[]): string[] | undefined {
  const items = [...new Set([...held, ...more])];
  return items.length > new Set(held).size ? items : undefined;
}
