// Joins several proposals into one change, for one approval.
import { diffLines } from "diff";
import { applyEdits, type Edit } from "../base/edits.ts";
import { SoulError } from "../base/errors.ts";
import type { Change } from "../store/change.ts";
import { pathFromRoot, type Store } from "../store/store.ts";
import type { Proposal } from "./proposals.ts";

/** The runs of lines that differ, as edits of `before`. */
function editsBetween(before: string, after: string): Edit[] {
  const edits: Edit[] = [];
  let offset = 0;
  for (const { value, added, removed } of diffLines(before, after)) {
    const end = added ? offset : offset + value.length;
    if (added || removed) {
      const { start, text } = edits.at(-1)?.end === offset ? edits.pop()! : { start: offset, text: "" };
      edits.push({ start, end, text: added ? text + value : text });
    }
    offset = end;
  }
  return edits;
}

/** Both changes to one document. Undefined if they touch the same lines, or if one adds or removes the document. */
function merge(first: Change, second: Change): Change | undefined {
  if (first.before !== second.before) return undefined;
  if (first.text === second.text) return first;
  const { before } = first;
  if (before === null || first.text === null || second.text === null) return undefined;
  const edits = [first.text, second.text].flatMap((text) => editsBetween(before, text))
    .sort((a, b) => a.start - b.start || a.end - b.end);
  const overlaps = edits.slice(1).some(({ start, end }, index) =>
    start < edits[index].end || end === edits[index].start
  );
  return overlaps ? undefined : { ...first, text: applyEdits(before, edits).text };
}

/** Throws if two of the proposals cannot both be applied. */
export function combineProposals(store: Store, proposals: readonly Proposal[]): Change[] {
  const byName = new Map<string, Change>();
  for (const { id, changes } of proposals) {
    for (const change of changes) {
      const earlier = byName.get(change.name);
      const combined = earlier ? merge(earlier, change) : change;
      if (!combined) {
        throw new SoulError(
          "input",
          `proposal ${id} and an earlier one change the same lines: apply the others, then run soul curate again`,
          { path: pathFromRoot(store, change.name) },
        );
      }
      byName.set(change.name, combined);
    }
  }
  // Removals come last, so that a kill part-way through cannot lose the text of a document that is being moved.
  return [...byName.values()].sort((a, b) => Number(a.text === null) - Number(b.text === null));
}
