import { statSync } from "node:fs";
import { ignoreInputErrors, SoulError } from "../base/errors.ts";
import { decodeValidText } from "../base/text.ts";
import { resolveLocation } from "../project/location.ts";
import { findInvisible } from "../sanitise/invisible.ts";
import { findSecrets } from "../sanitise/secrets/find.ts";
import { belongsToStore } from "./listing.ts";
import { locateNote, nameOfPath, pathFromRoot, readNoteBytes, type Store } from "./store.ts";

/** A planned write. Only lib/write/ carries one out. */
export interface Change {
  readonly name: string;
  /** The text that it replaces, with its own line ends; null for a new document. */
  readonly before: string | null;
  /** Null to remove the document. */
  readonly text: string | null;
  /** The permissions that the document gets if it has to be created. */
  readonly mode?: number;
}

/** Throws if a new document's name holds what the gate would refuse in its text. The error does not repeat it. */
export function requireCleanName(name: string): void {
  if (findSecrets(name).length > 0) throw new SoulError("input", "the path holds what looks like a secret");
  if (findInvisible(name).length > 0) throw new SoulError("input", "the path holds an invisible character");
}

/** Where a write to `name` would land. Throws if a link takes it out of the store. */
export function resolveInStore(store: Store, name: string): string {
  const path = resolveLocation({ ...locateNote(store, name), within: undefined });
  if (belongsToStore(store, nameOfPath(store, path))) return path;
  throw new SoulError("input", `leads to ${path}, which is no document of the store`, {
    path: pathFromRoot(store, name),
  });
}

/** A document's text for rewriting, or null if there is none. Throws if rewriting it would lose bytes. */
export function readForChange(store: Store, name: string): string | null {
  resolveInStore(store, name);
  const bytes = readNoteBytes(store, name);
  return bytes ? decodeValidText(bytes, pathFromRoot(store, name)) : null;
}

export function modeOf(store: Store, name: string): number {
  return statSync(resolveInStore(store, name)).mode & 0o777;
}

/** Null if there is no such document, and undefined if it cannot be read for a change. */
export function currentText(store: Store, name: string): string | null | undefined {
  return ignoreInputErrors(() => readForChange(store, name));
}

/** The documents that are no longer what the changes were planned against. */
export function changedTargets(store: Store, changes: readonly Change[]): string[] {
  return changes.filter(({ name, before }) => currentText(store, name) !== before).map(({ name }) => name);
}
