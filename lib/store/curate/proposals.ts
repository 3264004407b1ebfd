// Proposals wait in the state folder, where lookup never sees them.
import { rmSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { SoulError, unlessRefused } from "../../project/errors.ts";
import { sha256 } from "../../project/hash.ts";
import { parseObject } from "../../project/json.ts";
import { readBytes } from "../../project/read.ts";
import { stateFolderOf } from "../../project/root.ts";
import {
  ensureFolder,
  hasFolder,
  inspectFile,
  listFolder,
  prepareStateFolder,
  replaceStateFile,
} from "../../state/files.ts";
import { type Change, readForChange } from "../change.ts";
import { nameInStore } from "../plan_write.ts";
import type { Store } from "../store.ts";

export interface Draft {
  readonly summary: string;
  /** `soul` proposes only mechanics; anything with wording in it comes from an agent or a person. */
  readonly by: "soul" | "author";
  readonly changes: readonly Change[];
}

export interface Proposal extends Draft {
  /** From its changes, so that an id stands for one diff and no other. */
  readonly id: string;
}

const ID_CHARS = 12;
const draftSchema = v.object({
  summary: v.string(),
  by: v.picklist(["soul", "author"]),
  changes: v.array(v.object({ name: v.string(), before: v.nullable(v.string()), text: v.nullable(v.string()) })),
});

const folderOf = ({ root }: Store): string => join(stateFolderOf(root), "soul-proposals");

export async function identify(draft: Draft): Promise<Proposal> {
  const hash = await sha256(JSON.stringify(draft.changes.map(({ name, before, text }) => [name, before, text])));
  return { id: hash.slice(0, ID_CHARS), ...draft };
}

export function saveProposal(store: Store, { id, ...draft }: Proposal): void {
  prepareStateFolder(stateFolderOf(store.root));
  ensureFolder(folderOf(store));
  replaceStateFile(join(folderOf(store), `${id}.json`), JSON.stringify(draft));
}

export function dropProposal(store: Store, { id }: Proposal): void {
  rmSync(join(folderOf(store), `${id}.json`), { force: true });
}

/** A file that was edited, or that names anything but documents of the store, is no proposal. */
export async function savedProposals(store: Store, prefix = ""): Promise<Proposal[]> {
  const files = hasFolder(stateFolderOf(store.root)) ? listFolder(folderOf(store)) : [];
  const proposals = await Promise.all(
    files.filter((file) => file.startsWith(prefix)).map(async (file) => {
      const path = join(folderOf(store), file);
      const parsed = v.safeParse(
        draftSchema,
        parseObject(unlessRefused(() => inspectFile(path) && readBytes(path, Infinity))?.toString() ?? ""),
      );
      if (
        !parsed.success ||
        parsed.output.changes.some(({ name }) => unlessRefused(() => nameInStore(store, name)) !== name)
      ) return [];
      const proposal = await identify(parsed.output);
      return file === `${proposal.id}.json` ? [proposal] : [];
    }),
  );
  return proposals.flat();
}

export async function findProposal(store: Store, id: string): Promise<Proposal> {
  const found = await savedProposals(store, id);
  if (found.length === 1) return found[0];
  throw new SoulError(
    "input",
    `${found.length > 1 ? "several proposals start with" : "there is no proposal"} "${id}": see soul curate`,
  );
}

/** The documents that are no longer what the changes were planned against. */
export function changedTargets(store: Store, changes: readonly Change[]): string[] {
  return changes.filter(({ name, before }) => unlessRefused(() => readForChange(store, name)) !== before).map((
    { name },
  ) => name);
}
