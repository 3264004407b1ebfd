// Proposals wait in the state folder, where lookup never sees them.
import { lstatSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { ignoreInputErrors, SoulError } from "../base/errors.ts";
import { readBytes } from "../base/files.ts";
import { sha256 } from "../base/hash.ts";
import { parseObject } from "../base/json.ts";
import { stateFolderOf } from "../project/root.ts";
import { ensureFolder, hasFolder, inspectFile, listFolder, PRIVATE, replaceStateFile } from "../state/files.ts";
import { prepareStateFolder } from "../state/folder.ts";
import { statePath } from "../state/names.ts";
import { type Change, currentText, resolveInStore } from "../store/change.ts";
import { belongsToStore } from "../store/listing.ts";
import { pathFromRoot, type Store } from "../store/store.ts";

export interface Draft {
  readonly summary: string;
  /** `soul` proposes only mechanical changes. Any change of wording comes from an agent or a person. */
  readonly by: "soul" | "author";
  readonly changes: readonly Change[];
}

export interface Proposal extends Draft {
  /** A hash of the changes, so that an id identifies exactly one diff. */
  readonly id: string;
}

const ID_CHARS = 12;
const draftSchema = v.object({
  summary: v.string(),
  by: v.picklist(["soul", "author"]),
  changes: v.array(
    v.object({
      name: v.string(),
      before: v.nullable(v.string()),
      text: v.nullable(v.string()),
      mode: v.optional(v.number()),
    }),
  ),
});

const folderOf = ({ root }: Store): string => statePath(root, "proposals");

/**
 * Throws if, because of a symbolic link, two changes would write the same file or a removal would delete a file that
 * the diff does not name.
 */
export function requireDistinct(store: Store, changes: readonly Change[]): readonly Change[] {
  const realPaths = new Set<string>();
  for (const { name, text } of changes) {
    const [path, realPath] = [pathFromRoot(store, name), resolveInStore(store, name)];
    if (text === null && lstatSync(join(store.folder, name), { throwIfNoEntry: false })?.isSymbolicLink()) {
      throw new SoulError("input", "is a link to another document: remove it by hand", { path });
    }
    if (realPaths.has(realPath)) throw new SoulError("input", "is the same file as another in this change", { path });
    realPaths.add(realPath);
  }
  return changes;
}

export function identify(draft: Draft): Proposal {
  const hash = sha256(JSON.stringify(draft.changes.map(({ name, before, text }) => [name, before, text])));
  return { id: hash.slice(0, ID_CHARS), ...draft };
}

export function saveProposal(store: Store, { id, ...draft }: Proposal): void {
  prepareStateFolder(stateFolderOf(store.root));
  ensureFolder(folderOf(store));
  replaceStateFile(join(folderOf(store), `${id}.json`), JSON.stringify(draft), PRIVATE);
}

export function dropProposal(store: Store, { id }: Proposal): void {
  rmSync(join(folderOf(store), `${id}.json`), { force: true });
}

/** Returns nothing if the file was edited after it was saved, or changes anything but documents of the store. */
function readProposal(store: Store, file: string): Proposal[] {
  const path = join(folderOf(store), file);
  const bytes = ignoreInputErrors(() => inspectFile(path) && readBytes(path, Infinity));
  const { success, output } = v.safeParse(draftSchema, parseObject(bytes?.toString() ?? ""));
  if (!success) return [];
  const isValid = ignoreInputErrors(() =>
    output.changes.every(({ name }) => belongsToStore(store, name)) &&
    requireDistinct(store, output.changes).length > 0
  );
  const proposal = identify(output);
  return isValid && file === `${proposal.id}.json` ? [proposal] : [];
}

export function savedProposals(store: Store, prefix = ""): Proposal[] {
  const files = hasFolder(stateFolderOf(store.root)) ? listFolder(folderOf(store)) : [];
  const wanted = files.filter((file) => file.startsWith(prefix));
  return wanted.flatMap((file) => readProposal(store, file));
}

export function findProposal(store: Store, id: string): Proposal {
  const found = savedProposals(store, id);
  if (found.length === 1) return found[0];
  throw new SoulError(
    "input",
    `${found.length > 1 ? "several proposals start with" : "there is no proposal"} "${id}": see soul curate`,
  );
}

export function isCarriedOut(store: Store, { changes }: Draft): boolean {
  return changes.every(({ name, text }) => currentText(store, name) === text);
}
