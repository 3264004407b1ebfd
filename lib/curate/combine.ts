// Joins several proposals into one change, for one approval.
import { applyPatch, createPatch } from "diff";
import { SoulError } from "../base/errors.ts";
import type { Change } from "../store/change.ts";
import { showNote, type Store } from "../store/store.ts";
import type { Proposal } from "./proposals.ts";

/** The second change's edit, made on top of the first's. Undefined if they touch the same lines. */
function stack(first: Change, second: Change): Change | undefined {
  if (first.text === second.text) return first;
  if (first.before === null || first.before !== second.before || first.text === null || second.text === null) {
    return undefined;
  }
  const text = applyPatch(first.text, createPatch(second.name, first.before, second.text, "", "", { context: 0 }));
  return text === false ? undefined : { ...first, text };
}

/** Throws if two of the proposals cannot both be applied. */
export function combineProposals(store: Store, proposals: readonly Proposal[]): Change[] {
  const byName = new Map<string, Change>();
  for (const { id, changes } of proposals) {
    for (const change of changes) {
      const earlier = byName.get(change.name);
      const combined = earlier ? stack(earlier, change) : change;
      if (!combined) {
        throw new SoulError(
          "input",
          `proposal ${id} and an earlier one change the same lines: apply the others, then run soul curate again`,
          { path: showNote(store, change.name) },
        );
      }
      byName.set(change.name, combined);
    }
  }
  // Removals come last, so that at no moment is a text in no document.
  return [...byName.values()].sort((a, b) => Number(a.text === null) - Number(b.text === null));
}
