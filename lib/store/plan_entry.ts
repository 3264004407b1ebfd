// What `soul journal` would change.
import { basename, join } from "node:path";
import { bodyOf, scanDocument } from "../document/document.ts";
import { listPaths } from "../project/folders.ts";
import { sha256 } from "../project/hash.ts";
import { entryExists } from "../project/root.ts";
import { HUB, JOURNAL } from "../project/store_folder.ts";
import { localTime } from "../project/time.ts";
import { redactSecrets } from "../rules/find_secrets.ts";
import { readForChange } from "./change.ts";
import { setFields } from "./front_matter.ts";
import { planHub } from "./hub.ts";
import { parseNote } from "./note.ts";
import { type Plan, splitWords, widenTags, type Words } from "./plan_write.ts";
import { showNote, type Store } from "./store.ts";

export interface Stamp {
  readonly nowMs: number;
  readonly branch?: string;
  readonly commit?: string;
  readonly session?: string;
}

const MAX_SLUG_CHARS = 40;
// A retry may come just after midnight.
const RETRY_MS = 60 * 60 * 1000;

export function slugOf(title: string): string {
  const words = redactSecrets(title).normalize("NFKC").toLowerCase().match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
  return [...words.join("-")].slice(0, MAX_SLUG_CHARS).join("").replace(/-$/, "");
}

/** One file for each entry, and no change to a file that exists, so that two branches never conflict. */
export async function planEntry(
  store: Store,
  words: Words & { readonly title: string },
  { nowMs, ...stamp }: Stamp,
): Promise<Plan> {
  const { title } = words;
  const { body, note: given } = splitWords(words);
  const tags = [...given.tags, ...words.tags ?? []];
  const hash = await sha256(`${title}\n${body}`);
  const ending = `-${slugOf(title) || "entry"}-${hash.slice(0, 4)}.md`;

  for (const day of new Set([nowMs, nowMs - RETRY_MS].map((ms) => `${JOURNAL}/${localTime(ms).slice(0, 10)}`))) {
    for (const path of listPaths(join(store.folder, day), (file) => file.endsWith(ending))) {
      const name = `${day}/${basename(path)}`;
      const before = readForChange(store, name);
      const held = parseNote(name, scanDocument(before ?? ""));
      if (before === null || bodyOf(held.document).trim() !== body.trim()) continue;
      const text = setFields(before, { tags: widenTags(held.tags, tags) }, showNote(store, name));
      return { name, changes: text === before ? [] : [{ name, before, text }] };
    }
  }

  const created = localTime(nowMs, "milliseconds");
  const usual = `${JOURNAL}/${created.slice(0, 10)}/${created.slice(11, 19).replaceAll(":", "")}${ending}`;
  const name = entryExists(join(store.folder, usual)) ? usual.replace(/\.md$/, `${hash.slice(4, 16)}.md`) : usual;
  const own = { title, created, tags: widenTags([], tags), ...stamp };
  const text = setFields(`---\n---\n\n${body}\n`, { ...own, ...given.fields, ...own }, showNote(store, name), given);
  const hub = entryExists(join(store.folder, HUB)) ? [] : planHub(store, []);
  return { name, changes: [{ name, before: null, text }, ...hub] };
}
