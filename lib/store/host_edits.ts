// The gate's checks, applied to what a host's own tool is about to write.
import { BUILT_IN_RULES, loadRulesOrBuiltIn } from "../context/rule_set.ts";
import { wrapQuotation } from "../context/quotation.ts";
import { type Finding, isError } from "../document/finding.ts";
import { HOOK_BUDGET_MS, startDeadline } from "../project/deadline.ts";
import { asRefusal, SoulError, unlessRefused } from "../project/errors.ts";
import { MAX_DOCUMENT_BYTES } from "../project/limits.ts";
import { followLinks, isInside, locateInRoot, readLocation, showPath } from "../project/location.ts";
import { printable } from "../project/printable.ts";
import { type Project, salvageProject } from "../project/project.ts";
import type { Runtime } from "../project/runtime.ts";
import { decodeText } from "../project/text.ts";
import type { FileEdit } from "../session/file_edit.ts";
import { landingOf, requireCleanName } from "./change.ts";
import { createGate, type Gate } from "./gate.ts";
import { describeLoss } from "./loss.ts";
import { MARKDOWN, openStore, showNote } from "./store.ts";

const MAX_REASONS = 5;
const REFUSAL = "soul refused this write.";

/** A passage that is not found as given may still be found by the host's looser search, so it is judged by itself. */
function applyEdit(held: string, { content, replacements }: FileEdit): { before: string; after: string } {
  let [before, after] = [held, content ?? held];
  for (const { old, text, all } of replacements) {
    if (old !== "" && after.includes(old)) {
      after = all ? after.replaceAll(old, () => text) : after.replace(old, () => text);
    } else [before, after] = [`${before}\n${old}`, `${after}\n${text}`];
  }
  return { before, after };
}

/** Throws an input error for a write that is wrong as a whole. */
function checkEdit(project: Project, runtime: Runtime, gate: Gate, edit: FileEdit): Finding[] {
  const read = (path: string): string | null => {
    const bytes = unlessRefused(() => readLocation(locateInRoot(project.root, path, "the edit"), MAX_DOCUMENT_BYTES));
    return bytes ? decodeText(bytes) : null;
  };
  const held = read(edit.path);
  const { before, after } = applyEdit((edit.from === undefined ? held : read(edit.from)) ?? "", edit);
  const real = followLinks(edit.path);
  const declared = project.store.folder.path;
  const inStore = [edit.path, real].find((path) => isInside(declared, path) || isInside(followLinks(declared), path));
  // What moves in from outside the soul is all new to it.
  const known = edit.from !== undefined && !isInside(declared, edit.from) ? held ?? "" : before;
  if (inStore === undefined || !MARKDOWN.test(inStore)) {
    return gate.checkText(showPath(project.root, edit.path), "identity", known, after);
  }
  const store = openStore(project);
  const name = showPath(isInside(declared, inStore) ? declared : store.folder, inStore);
  if (held === null) requireCleanName(name);
  landingOf(store, name);
  const findings = gate.checkChanges(store, [{
    name,
    before: held === null && edit.from === undefined ? null : known,
    text: after,
  }]);
  // An edit quotes the text that it removes, so only a write or a move can lose text unseen.
  const replacesAll = edit.content !== undefined || edit.from !== undefined;
  const loss = replacesAll && held !== null && !findings.some(isError) &&
    describeLoss(project.root, runtime, real, held, after);
  if (loss) throw new SoulError("input", loss, { path: showNote(store, name) });
  return findings;
}

function describeErrors(errors: readonly Finding[]): string {
  const lines = errors.slice(0, MAX_REASONS).map(({ path, line, message }) => printable(`${path}:${line}: ${message}`));
  // The message of a project's own rule is the repository's text.
  const isOurs = errors.every(({ rule }) => BUILT_IN_RULES.some(({ id }) => id === rule));
  return isOurs ? lines.join("\n") : wrapQuotation(lines);
}

/**
 * Why the edit is denied, or undefined if it may go ahead. Its path is absolute, and is a soul document's. Where the
 * settings or rule files cannot be used, the built-in rules judge it.
 */
export async function judgeEdit(runtime: Runtime, edit: FileEdit): Promise<string | undefined> {
  const deadline = startDeadline(HOOK_BUDGET_MS);
  const { project } = salvageProject(runtime);
  const { rules } = await loadRulesOrBuiltIn(project, deadline);
  try {
    const errors = checkEdit(project, runtime, createGate(project, rules, { deadline }), edit).filter(isError);
    return errors.length === 0 ? undefined : `${REFUSAL}\n${describeErrors(errors)}`;
  } catch (error) {
    const refusal = asRefusal(error);
    if (!refusal) throw error;
    return `${REFUSAL}\n${refusal.kind === "input" ? printable(refusal.message) : wrapQuotation([refusal.message])}`;
  }
}
