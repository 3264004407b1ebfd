// What this checkout has promoted. Kept in state, so that doctor can tell a copy is behind without leaving the root.
import { join } from "node:path";
import { unlessRefused } from "../base/errors.ts";
import { readBytes } from "../base/files.ts";
import { sha256 } from "../base/hash.ts";
import { parseObject } from "../base/json.ts";
import { MAX_DOCUMENT_BYTES } from "../base/limits.ts";
import { stateFolderOf } from "../project/root.ts";
import { readForChange } from "../store/change.ts";
import { nameInStore } from "../store/plan_write.ts";
import type { Store } from "../store/store.ts";
import { inspectFile, replaceStateFile } from "./files.ts";
import { prepareStateFolder } from "./folder.ts";

type Records = Record<string, { readonly copy: string; readonly hash: string }>;

const fileOf = ({ root }: Store): string => join(stateFolderOf(root), "soul-promoted.json");

/** Line ends change with a checkout, and are no edit. */
export async function hashText(text: string): Promise<string> {
  return (await sha256(text.replaceAll("\r\n", "\n"))).slice(0, 16);
}

export function readRecords(store: Store): Records {
  const bytes = unlessRefused(() => inspectFile(fileOf(store)) && readBytes(fileOf(store), MAX_DOCUMENT_BYTES));
  return parseObject(bytes?.toString() ?? "") as Records ?? {};
}

export async function recordPromotion(store: Store, name: string, source: string, copy: string): Promise<void> {
  prepareStateFolder(stateFolderOf(store.root));
  replaceStateFile(
    fileOf(store),
    JSON.stringify({ ...readRecords(store), [name]: { copy, hash: await hashText(source) } }),
  );
}

export async function findCopiesBehind(store: Store): Promise<{ name: string; copy: string }[]> {
  const behind = await Promise.all(
    Object.entries(readRecords(store)).map(async ([name, record]) => {
      const source = unlessRefused(() => readForChange(store, nameInStore(store, name)));
      return source && await hashText(source) !== record?.hash ? [{ name, copy: String(record?.copy) }] : [];
    }),
  );
  return behind.flat();
}
