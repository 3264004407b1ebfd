// A proposal in an agent's or a person's own words.
import { scanDocument } from "../../document/document.ts";
import { SoulError } from "../../project/errors.ts";
import { HUB } from "../../project/store_folder.ts";
import { type Change, readForChange } from "../change.ts";
import { createLinkResolver } from "../doctor/links.ts";
import type { Survey } from "../doctor/survey.ts";
import { parseNote } from "../note.ts";
import { nameInStore, planWrite, type Words } from "../plan_write.ts";
import { showNote } from "../store.ts";
import { relink } from "./relink.ts";

/** `path` gets the words, and takes over the tags of the `absorbed` documents and the links to them. */
export function planMerge(
  survey: Survey,
  path: string,
  words: Words,
  absorbed: readonly string[],
  nowMs: number,
): Change[] {
  const { store, notes } = survey;
  const removals = [...new Set(absorbed.map((written) => nameInStore(store, written)))].map((name): Change => {
    const before = readForChange(store, name);
    if (before !== null && name !== HUB) return { name, before, text: null };
    throw new SoulError("input", before === null ? "file missing" : "the hub cannot be removed", {
      path: showNote(store, name),
    });
  });
  const tags = [
    ...removals.flatMap(({ name, before }) => parseNote(name, scanDocument(before!)).tags),
    ...words.tags ?? [],
  ];
  const { name, changes: written } = planWrite(store, path, { ...words, tags }, "replace", nowMs);
  const gone = new Set(removals.map((removal) => removal.name));
  if (gone.has(name)) throw new SoulError("usage", `${showNote(store, name)} cannot be both written and removed`);

  const changes = new Map(written.map((change) => [change.name, change]));
  const resolve = createLinkResolver(survey);
  for (const { name: other, links } of notes.values()) {
    if (gone.has(other) || !links.some((link) => gone.has(resolve(other, link) ?? ""))) continue;
    const before = readForChange(store, other);
    const text = relink(
      changes.get(other)?.text ?? before!,
      other,
      (link) => gone.has(resolve(other, link) ?? "") ? name : undefined,
    );
    changes.set(other, { name: other, before, text });
  }
  return [...changes.values(), ...removals];
}
