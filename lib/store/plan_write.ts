// What `soul write` would change.
import { isAbsolute, join, posix } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { SoulError } from "../base/errors.ts";
import { entryExists, listPaths } from "../base/files.ts";
import { isInside, showPath } from "../base/paths.ts";
import { localTime } from "../base/time.ts";
import { bodyOf, scanDocument } from "../markdown/document.ts";
import { isUsualKey } from "../markdown/front_matter.ts";
import { HUB } from "../project/store_folder.ts";
import { appendBody, replaceBody } from "./body.ts";
import { type Change, readForChange, requireCleanName } from "./change.ts";
import { composeDocument, requireFields, setFields } from "./fields.ts";
import type { HubLink } from "./hub.ts";
import { bareTag, type Note, numberOf, parseNote } from "./note.ts";
import { isEntry, MARKDOWN, showNote, type Store } from "./store.ts";

export interface Words {
  readonly text: string;
  readonly title?: string;
  readonly tags?: readonly string[];
}

export interface Plan {
  readonly name: string;
  /** None if the store holds these words already. */
  readonly changes: readonly Change[];
  /** The documents that the hub has to link. Empty if it only has to exist, and absent if it is left alone. */
  readonly hubLinks?: readonly HubLink[];
}

export type WriteMode = "create" | "append" | "replace";

/** A document's name, from `notes`, `notes.md` or `.soul/notes.md`. Throws if it would leave the store. */
export function nameInStore(store: Store, written: string): string {
  const refuse = (reason: string): never => {
    throw new SoulError("input", reason, { path: written });
  };
  requireCleanName(isAbsolute(written) ? showPath(store.folder, written) : written);
  const outside = `is outside the store: give a path inside ${store.shown}, such as notes.md`;
  if (isAbsolute(written) && !isInside(store.folder, written)) refuse(outside);
  const path = posix.normalize(isAbsolute(written) ? showPath(store.folder, written) : written.replaceAll("\\", "/"));
  const name = path.startsWith(`${store.shown}/`) ? path.slice(store.shown.length + 1) : path;
  // By what was written: `.soul/../README.md` does not mean the store's README.
  if (/^[/~]/.test(name) || written.split(/[\\/]/).includes("..")) refuse(outside);
  if (/(?:^|\/)(?:\.|$)|[<>:"|?*\t\n]/.test(name)) {
    refuse('cannot name a document: no part may be empty, start with a dot, or hold any of <>:"|?*');
  }
  if (/(?:^|\/)(?:con|prn|aux|nul|(?:com|lpt)[1-9])(?:[./]|$)|[. ]\//i.test(name)) {
    refuse("could not be checked out on Windows, where a part may not be a device's name or end in a dot or a space");
  }
  if (MARKDOWN.test(name)) return name;
  return /\.[a-z]{1,5}$/i.test(name) ? refuse("is not Markdown: end its name in .md") : `${name}.md`;
}

/** A decision with no number is the one of that name, or else takes the next. */
export function numbered(store: Store, name: string): string {
  const [folder, base] = [posix.dirname(name), posix.basename(name)];
  const isUnnumbered = /^decisions(?:\/|$)/.test(folder) &&
    !/^(?:\d{2,}[-_ .]|\d[-_ .]|adr[-_ ]?\d|(?:readme|index|template)\.)/i.test(base);
  if (!isUnnumbered || entryExists(join(store.folder, name))) return name;
  const siblings = listPaths(join(store.folder, folder), (file) => MARKDOWN.test(file) && numberOf(file) !== undefined)
    .map((path) => showPath(store.folder, path));
  const namesake = siblings.find((sibling) => posix.basename(sibling).replace(/^\D*\d+[-_ ]/, "") === base);
  const highest = siblings.reduce((most, sibling) => Math.max(most, numberOf(sibling)!), 0);
  const width = /\d+/.exec(posix.basename(siblings[0] ?? "0000"))![0].length;
  return namesake ?? `${folder}/${String(highest + 1).padStart(width, "0")}-${base}`;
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

export function planWrite(store: Store, written: string, words: Words, mode: WriteMode, nowMs: number): Plan {
  const name = numbered(store, nameInStore(store, written));
  const path = showNote(store, name);
  const before = readForChange(store, name);
  const held = parseNote(name, scanDocument(before ?? ""));
  const { body, note: given } = splitWords(words, mode === "append" && before !== null ? held : undefined);
  const fields = {
    title: words.title,
    created: before === null && name !== HUB ? localTime(nowMs) : undefined,
    ...given.fields,
    ...words.title ? { title: words.title } : {},
    tags: widenTags(held.tags, given.tags, words.tags ?? []),
  };
  const withBody = (raw: string): string =>
    mode === "append" ? appendBody(raw, held.document, body, path) : replaceBody(raw, held.document, body, path);
  const text = before === null
    ? composeDocument(body, fields, path, given)
    : setFields(withBody(before), fields, path, given);
  if (before !== null && mode === "create" && text !== before) {
    throw new SoulError("input", "exists already: pass --append to add to it, or --replace", { path });
  }
  // A retry also mends the hub, in case the first try was killed between the two files.
  const needsLink = (before === null || mode === "create") && name !== HUB;
  const { title } = parseNote(name, scanDocument(text));
  const hubLinks = !needsLink ? undefined : isEntry(name) ? [] : [{ name, title }];
  return { name, changes: text === before ? [] : [{ name, before, text }], hubLinks };
}
