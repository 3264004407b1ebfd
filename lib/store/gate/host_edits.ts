// The gate's checks, applied to what a host's own tool is about to write.
import type { Deadline } from "../../base/deadline.ts";
import { asUserError, ignoreInputErrors, SoulError } from "../../base/errors.ts";
import { type Finding, isError } from "../../base/finding.ts";
import { formatLimit, MAX_DOCUMENT_BYTES, MAX_SURFACED_BYTES } from "../../base/limits.ts";
import { followLinks, followLinksIfAble, isInside, showPath } from "../../base/paths.ts";
import { printable } from "../../base/printable.ts";
import type { Runtime } from "../../base/runtime.ts";
import { decodeText } from "../../base/text.ts";
import { locateInRoot, readLocation } from "../../project/location.ts";
import type { Project } from "../../project/project.ts";
import type { ActiveRule } from "../../rules/engine.ts";
import { configuredTargets } from "../../rules/subject.ts";
import { wrapQuotation } from "../../sanitise/wrapper.ts";
import { requireCleanName, resolveInStore } from "../change.ts";
import { requireCheckedOut } from "../checkout.ts";
import { belongsToStore } from "../listing.ts";
import { nameOfPath, openStore, pathFromRoot } from "../store.ts";
import { createGate, type Gate } from "./gate.ts";
import { describeLoss } from "./loss.ts";

/** What a host's write, edit or patch tool is about to do to one file. */
export interface FileEdit {
  readonly path: string;
  /** Set if the file does not exist and the host will search the project for a path that ends with this text. */
  readonly pathEnding?: string;
  /** The file that is being moved here. */
  readonly from?: string;
  /** The whole new text, for a write. */
  readonly content?: string;
  readonly replacements: readonly { readonly old: string; readonly text: string; readonly all?: boolean }[];
}

const MAX_REASONS = 5;
// Enough for the longest secret, a private key.
const MARGIN_CHARS = 16 * 1024;
const REFUSAL = "soul refused this write.";

/**
 * Simulates the edit. If the old text is not found exactly, the host's looser search may still find it, so the old and
 * new text are appended and checked anyway.
 */
function applyEdit(existing: string, { content, replacements }: FileEdit): { before: string; after: string } {
  let [before, after] = [existing, content ?? existing];
  for (const { old, text, all } of replacements) {
    if (old !== "" && after.includes(old)) {
      after = all ? after.replaceAll(old, () => text) : after.replace(old, () => text);
    } else [before, after] = [`${before}\n${old}`, `${after}\n${text}`];
  }
  return { before, after };
}

/**
 * Reduces a large document to the changed lines and those near them, so that its size cannot stall the hook. The lines
 * above are left blank, which keeps the line numbers. Throws if the change itself is too large to check in time.
 */
function narrowToChange(before: string, after: string, path: string): [before: string, after: string] {
  if (Math.max(before.length, after.length) <= MAX_SURFACED_BYTES) return [before, after];
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  if (after.length - head - tail > MAX_SURFACED_BYTES) {
    const reason = `changes over ${formatLimit(MAX_SURFACED_BYTES)} at once: make smaller edits, or use soul write`;
    throw new SoulError("input", reason, { path });
  }
  const start = Math.max(0, head - MARGIN_CHARS);
  const blanks = after.slice(0, start).replace(/[^\n]+/g, "");
  const narrow = (text: string): string =>
    blanks + text.slice(start, text.length - tail + MARGIN_CHARS).slice(0, 2 * MAX_SURFACED_BYTES);
  return [narrow(before), narrow(after)];
}

/**
 * Returns the edit's findings. Throws an input error for a problem that has no line, such as a bad name or lost text.
 */
function checkEdit(project: Project, runtime: Runtime, gate: Gate, edit: FileEdit): Finding[] {
  const read = (path: string): string | null => {
    const bytes = ignoreInputErrors(() =>
      readLocation(locateInRoot(project.root, path, "the edit"), MAX_DOCUMENT_BYTES)
    );
    return bytes ? decodeText(bytes) : null;
  };
  const existing = read(edit.path);
  const { before, after } = applyEdit((edit.from === undefined ? existing : read(edit.from)) ?? "", edit);
  const real = followLinks(edit.path);
  const store = openStore(project);
  const declared = project.store.folder.path;
  const nameOf = (file: string): string =>
    isInside(declared, file) ? showPath(declared, file) : nameOfPath(store, file);
  const name = [edit.path, real].map(nameOf).find((candidate) => belongsToStore(store, candidate));
  // A file that is moved in from outside the store has never been checked, so all of its text counts as new.
  const isMovedIn = edit.from !== undefined && !belongsToStore(store, nameOf(edit.from));
  const path = showPath(project.root, edit.path);
  const [known, text] = narrowToChange(isMovedIn ? existing ?? "" : before, after, path);
  if (name === undefined) {
    const role = configuredTargets(project).find(({ file }) => followLinksIfAble(file.path) === real)?.role;
    // An included folder brings only its documents into the store.
    if (!role && project.store.include.some((place) => isInside(place.path, edit.path))) return [];
    return gate.checkText(path, role ?? "identity", known, text);
  }
  if (existing === null) requireCleanName(name);
  if (existing === null) requireCheckedOut(store, runtime, [name]);
  resolveInStore(store, name);
  const findings = gate.checkChanges(store, [{
    name,
    before: existing === null && edit.from === undefined ? null : known,
    text,
  }]);
  // An edit quotes the text that it removes, so only a write or a move can lose text unseen.
  const replacesAll = edit.content !== undefined || edit.from !== undefined;
  const loss = replacesAll && existing !== null && !findings.some(isError) &&
    describeLoss(project.root, runtime, real, existing, after);
  if (loss) throw new SoulError("input", loss, { path: pathFromRoot(store, name) });
  return findings;
}

function describeErrors(errors: readonly Finding[], rules: readonly ActiveRule[]): string {
  const lines = errors.slice(0, MAX_REASONS).map(({ path, line, message }) => printable(`${path}:${line}: ${message}`));
  // The message of a project's own rule comes from the repository, so it has to be wrapped as untrusted text.
  const isOurs = !rules.some(({ rule }) =>
    rule.definedIn !== undefined && errors.some((error) => error.rule === rule.id)
  );
  return isOurs ? lines.join("\n") : wrapQuotation(lines);
}

/**
 * Why the edit is denied, or undefined if it may go ahead. `edit.path` must be the absolute path of a soul document.
 */
export function judgeEdit(
  project: Project,
  rules: readonly ActiveRule[],
  runtime: Runtime,
  edit: FileEdit,
  deadline: Deadline,
): string | undefined {
  try {
    const errors = checkEdit(project, runtime, createGate(project, rules, runtime, { deadline }), edit).filter(isError);
    return errors.length === 0 ? undefined : `${REFUSAL}\n${describeErrors(errors, rules)}`;
  } catch (error) {
    const refusal = asUserError(error);
    if (!refusal) throw error;
    return `${REFUSAL}\n${refusal.kind === "input" ? printable(refusal.message) : wrapQuotation([refusal.message])}`;
  }
}
