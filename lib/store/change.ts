import { isUtf8 } from "node:buffer";
import { join } from "node:path";
import { hasCode, messageOf, SoulError } from "../project/errors.ts";
import { followLinks, isInside } from "../project/location.ts";
import { decodeText } from "../project/text.ts";
import { readNoteBytes, showNote, type Store } from "./store.ts";

/** A planned write. Only lib/write/ carries one out. */
export interface Change {
  readonly name: string;
  /** The text that it replaces, with its own line ends; null for a new document. */
  readonly before: string | null;
  /** Null to remove the document. */
  readonly text: string | null;
}

/** Where a write to `name` would land. Throws if a link takes it out of the store. */
export function landingOf(store: Store, name: string): string {
  let path: string;
  try {
    path = followLinks(join(store.folder, name));
  } catch (cause) {
    if (!hasCode(cause, "ENOTDIR", "ELOOP", "ENAMETOOLONG", "EACCES")) throw cause;
    throw new SoulError("input", `cannot be reached: ${messageOf(cause)}`, { path: showNote(store, name), cause });
  }
  if (isInside(store.folder, path) && /\.(?:md|markdown)$/i.test(path)) return path;
  throw new SoulError("input", `leads to ${path}, which is no document of the store`, { path: showNote(store, name) });
}

/** A document's text for rewriting, or null if there is none. Throws if rewriting it would lose bytes. */
export function readForChange(store: Store, name: string): string | null {
  landingOf(store, name);
  const bytes = readNoteBytes(store, name);
  if (!bytes) return null;
  const text = decodeText(bytes);
  if (!text.includes("\ufffd") || isUtf8(bytes)) return text;
  const line = text.slice(0, text.indexOf("\ufffd")).split("\n").length;
  throw new SoulError("input", "invalid byte: save the file as UTF-8 first", { path: showNote(store, name), line });
}
