// Documents that no chain of links reaches from the hub.
import { posix } from "node:path";
import type { Runtime } from "../base/runtime.ts";
import { findPrivate } from "../store/checkout.ts";
import { isEntry } from "../store/names.ts";
import { isIncluded } from "../store/store.ts";
import type { StoreProblem, Survey } from "./survey.ts";

/**
 * `leadsTo` gives the places that each document links to. A link to a folder reaches everything in it. Entries need no
 * link, and neither do the documents of `store.include`, since the settings name them.
 */
export function* findOrphans(
  { store, hub, notes }: Survey,
  runtime: Runtime,
  leadsTo: ReadonlyMap<string, readonly string[]>,
): Generator<StoreProblem> {
  const candidates = [...notes.keys()].filter((name) => !isIncluded(name) && !isEntry(name));
  const byFolder = new Map<string, string[]>();
  for (const name of candidates) {
    for (let folder = posix.dirname(name); folder !== "."; folder = posix.dirname(folder)) {
      (byFolder.get(folder) ?? byFolder.set(folder, []).get(folder)!).push(name);
    }
  }
  const reached = new Set([hub, ...[...notes.keys()].filter(isIncluded)]);
  for (const place of reached) for (const next of leadsTo.get(place) ?? byFolder.get(place) ?? []) reached.add(next);
  const unreached = candidates.filter((name) => !reached.has(name));
  const hidden = findPrivate(store, runtime, unreached);
  const message = "no chain of links leads here from the hub: add a link, as soul curate proposes";
  for (const name of unreached) {
    if (!hidden.has(name)) yield { name, rule: "store/orphan", message, remedy: { kind: "link" } };
  }
}
