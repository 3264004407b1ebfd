// Notices when a host's write would wipe text of which git has no copy.
import type { Runtime } from "../../base/runtime.ts";
import { readCommitted } from "../../git/objects.ts";
import { shinglesOf, subtract } from "../similarity.ts";

// About one sentence. Losing less than this is ordinary editing.
const MIN_LOST_WORDS = 8;
// This is half of the time that a host allows the hook.
const GIT_BUDGET_MS = 5000;

/**
 * Why replacing `existing` with `text` is refused, if that would drop most of the wording that is not committed. Wording is
 * compared in runs of words, so wrapping lines anew or moving a section drops nothing. `path` has its links resolved.
 */
export function describeLoss(
  root: string,
  runtime: Runtime,
  path: string,
  existing: string,
  text: string,
): string | undefined {
  const wording = shinglesOf(existing);
  const dropped = subtract(wording, [shinglesOf(text)]);
  if (dropped.length < MIN_LOST_WORDS) return undefined;
  const committed = [shinglesOf(readCommitted(root, runtime, path, GIT_BUDGET_MS) ?? "")];
  const [lost, uncommitted] = [dropped, wording].map((shingles) => subtract(shingles, committed).length);
  if (lost < MIN_LOST_WORDS || 2 * lost <= uncommitted) return undefined;
  return `this would drop ${Math.round(100 * lost / uncommitted)}% of the text that git does not have yet: edit only ` +
    "the part that changes, or use soul write --replace if you mean to replace it all";
}
