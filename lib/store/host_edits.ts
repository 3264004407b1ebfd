// The gate's checks, applied to what a host's own tool is about to write.
import { HOOK_PATTERN_BUDGET_MS } from "../context/rule_set.ts";
import { type Finding, isError } from "../document/finding.ts";
import { SoulError, unlessRefused } from "../project/errors.ts";
import { MAX_DOCUMENT_BYTES } from "../project/limits.ts";
import { followLinks, isInside, locateInRoot, readLocation, showPath } from "../project/location.ts";
import { printable } from "../project/printable.ts";
import { openProject } from "../project/project.ts";
import type { Runtime } from "../project/runtime.ts";
import { decodeText } from "../project/text.ts";
import type { FileEdit } from "../session/file_edit.ts";
import { landingOf, requireCleanName } from "./change.ts";
import { openGate } from "./gate.ts";
import { MARKDOWN, openStore } from "./store.ts";

const MAX_REASONS = 5;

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

/** Why the edits are denied, or undefined if they may go ahead. Their paths are absolute, and are soul documents. */
export async function judgeEdits(runtime: Runtime, edits: readonly FileEdit[]): Promise<string | undefined> {
  const project = openProject(runtime);
  const gate = await openGate(project, {}, HOOK_PATTERN_BUDGET_MS);
  const read = (path: string): string | null => {
    const bytes = unlessRefused(() => readLocation(locateInRoot(project.root, path, "the edit"), MAX_DOCUMENT_BYTES));
    return bytes ? decodeText(bytes) : null;
  };
  const judge = (edit: FileEdit): Finding[] => {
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
    return gate.checkChanges(store, [{
      name,
      before: held === null && edit.from === undefined ? null : known,
      text: after,
    }]);
  };
  const reasons = edits.flatMap((edit) => {
    try {
      return judge(edit).filter(isError).map(({ path, line, message }) => `${path}:${line}: ${message}`);
    } catch (error) {
      if (error instanceof SoulError) return [error.message];
      throw error;
    }
  });
  return reasons.length === 0
    ? undefined
    : ["soul refused this write.", ...reasons.slice(0, MAX_REASONS).map(printable)].join("\n");
}
