// What `soul write` would change.
import { isAbsolute, join, posix, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { SoulError } from "../base/errors.ts";
import { entryExists } from "../base/files.ts";
import { isInside, showPath } from "../base/paths.ts";
import { localTime } from "../base/time.ts";
import { bodyOf, scanDocument } from "../markdown/document.ts";
import { isUsualKey } from "../markdown/front_matter.ts";
import { HUB, JOURNAL } from "../project/store_folder.ts";
import { appendBody, replaceBody } from "./body.ts";
import { readCard } from "./catalogue.ts";
import { type Change, readForChange, requireCleanName } from "./change.ts";
import { composeDocument, type FieldValues, requireFields, setFields } from "./fields.ts";
import type { HubLink } from "./hub.ts";
import { findSuperseded, markSuperseded, markSuperseding, setStatus } from "./lifecycle.ts";
import { belongsToStore } from "./listing.ts";
import { bareTag, type Note, parseNote } from "./note.ts";
import { openingLike, placeDecision, type Placement } from "./numbering.ts";
import { globsOf } from "./paths.ts";
import { hasBeenInForce } from "./standing.ts";
import { isIncluded, MARKDOWN, nameOfPath, showNote, type Store } from "./store.ts";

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

export interface Plan {
  readonly name: string;
  /** None if the store holds these words already. */
  readonly changes: readonly Change[];
  /** The documents that the hub has to link. Empty if it only has to exist, and absent if it is left alone. */
  readonly hubLinks?: readonly HubLink[];
}

export type WriteMode = "create" | "append" | "replace";

/** The name of what `store.include` adds, if a path from the root leads there. */
function findIncluded(store: Store, path: string): string | undefined {
  const name = nameOfPath(store, resolve(store.root, path));
  const isWithin = (one: string): boolean => [name, `${name}.md`].includes(one) || name.startsWith(`${one}/`);
  return isIncluded(name) && store.included?.some(isWithin) ? name : undefined;
}

/** A document's name, from `notes`, `notes.md`, `.soul/notes.md` or `docs/adr/0001-a.md`. Throws if it would leave the store. */
export function nameInStore(store: Store, written: string): string {
  const refuse = (reason: string): never => {
    throw new SoulError("input", reason, { path: written });
  };
  const given = isAbsolute(written)
    ? showPath(isInside(store.folder, written) ? store.folder : store.root, written)
    : written;
  requireCleanName(given);
  const outside = `is outside the store: give a path inside ${store.shown}, such as notes.md`;
  const path = posix.normalize(given.replaceAll("\\", "/"));
  // By what was written: `.soul/../README.md` does not mean the store's README.
  if (/^[/~]/.test(path) || written.split(/[\\/]/).includes("..")) refuse(outside);
  const included = findIncluded(store, path);
  if (isAbsolute(written) && !included && !isInside(store.folder, written)) refuse(outside);
  const whole = included ?? (path.startsWith(`${store.shown}/`) ? path.slice(store.shown.length + 1) : path);
  // A document that someone made by hand keeps whatever name they gave it.
  if (MARKDOWN.test(whole) && belongsToStore(store, whole) && entryExists(join(store.folder, whole))) return whole;
  const name = included ? posix.basename(whole) : whole;
  if (/(?:^|\/)(?:\.|$)|[<>:"|?*\t\n]/.test(name)) {
    refuse('cannot name a document: no part may be empty, start with a dot, or hold any of <>:"|?*');
  }
  if (/(?:^|\/)(?:con|prn|aux|nul|(?:com|lpt)[1-9])(?:[./]|$)|[. ]\//i.test(name)) {
    refuse("could not be checked out on Windows, where a part may not be a device's name or end in a dot or a space");
  }
  if (MARKDOWN.test(name)) return whole;
  return /\.[a-z]{1,5}$/i.test(name) ? refuse("is not Markdown: end its name in .md") : `${whole}.md`;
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

/** The keys that the flags and the text's own front matter set. */
function fieldsFor(words: Words, held: Note, given: Note): FieldValues {
  const flags = {
    title: words.title,
    pinned: words.isPinned === readCard(held).isPinned ? undefined : words.isPinned,
    paths: widenList(globsOf(held), words.paths ?? []),
  };
  const set = Object.fromEntries(Object.entries(flags).filter(([, value]) => value !== undefined));
  return { ...given.fields, ...set, tags: widenTags(held.tags, given.tags, words.tags ?? []) };
}

/** A new document. A decision opens as its predecessor does, if that has its title and date in its text. */
function composeNew(
  store: Store,
  place: Placement,
  body: string,
  fields: FieldValues,
  given: Note,
  nowMs: number,
): string {
  const path = showNote(store, place.name);
  const { title, ...rest } = fields;
  const opening = typeof title === "string" && !/^# /.test(body) ? openingLike(store, place, title, nowMs) : undefined;
  if (opening !== undefined) return composeDocument(opening + body, rest, path, given);
  const created = place.name === HUB ? undefined : localTime(nowMs);
  return composeDocument(body, { title, created, ...rest }, path, given);
}

/** Whether the document's text is `body`, apart from the header that a decision may have been given. */
function holdsOnly({ document }: Note, body: string): boolean {
  const held = document.text.slice(document.frontMatter?.end ?? 0).trim();
  return [held, bodyOf(document).trim(), held.replace(/^# .*\n\n.*Date.*\n\n(?:(?:Status:|Supersedes) .*\n\n)*/, "")]
    .includes(body.trim());
}

/** With no text, a write sets only its keys, on a document that exists. */
export function planWrite(store: Store, written: string, words: Words, mode: WriteMode, nowMs: number): Plan {
  const place = placeDecision(store, nameInStore(store, written), nowMs);
  const { name } = place;
  const path = showNote(store, name);
  const before = readForChange(store, name);
  const held = parseNote(name, scanDocument(before ?? ""));
  const { text: own, ...flags } = words;
  const setsKeysOnly = before !== null && mode === "create" && own.trim() === "" &&
    Object.values(flags).some((value) => value !== undefined);
  const { body, note: given } = setsKeysOnly
    ? { body: undefined, note: parseNote("", scanDocument("")) }
    : splitWords(words, mode === "append" && before !== null ? held : undefined);
  const superseded = findSuperseded(store, name, words.supersedes ?? []);
  const fields = fieldsFor(words, held, given);

  let text: string;
  if (before === null) text = composeNew(store, place, body!, fields, given, nowMs);
  else if (body === undefined) text = setFields(before, fields, path);
  else if (mode === "create") {
    if (!holdsOnly(held, body)) {
      throw new SoulError("input", "exists already: pass --append to add to it, or --replace", { path });
    }
    text = setFields(before, { ...fields, title: held.document.frontMatter && fields.title }, path, given);
  } else {
    const changed = (mode === "append" ? appendBody : replaceBody)(before, held.document, body, path);
    text = setFields(changed, fields, path, given);
  }
  if (words.status !== undefined) text = setStatus(store, name, text, words.status);
  text = markSuperseding(store, name, text, superseded);

  const card = readCard(parseNote(name, scanDocument(text)));
  const retired = (hasBeenInForce(card) ? superseded : []).map((old): Change => {
    const raw = readForChange(store, old)!;
    return { name: old, before: raw, text: markSuperseded(store, old, raw, name) };
  });
  // A retry also mends the hub, in case the first try was killed between the two files.
  const needsLink = before === null || (mode === "create" && !setsKeysOnly);
  const hubLinks = !needsLink || name === HUB
    ? undefined
    : name.startsWith(`${JOURNAL}/`)
    ? []
    : [{ name, title: card.title }];
  return {
    name,
    changes: [{ name, before, text }, ...retired].filter((change) => change.text !== change.before),
    hubLinks,
  };
}
