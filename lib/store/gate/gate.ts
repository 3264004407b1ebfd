// The checks that every write to a soul document has to pass, whoever makes it. This module writes nothing.
import { type Deadline, NO_DEADLINE } from "../../base/deadline.ts";
import { SoulError } from "../../base/errors.ts";
import { createFinding, type Finding, isError } from "../../base/finding.ts";
import { formatLimit, MAX_DOCUMENT_BYTES } from "../../base/limits.ts";
import { rangeAt } from "../../base/ranges.ts";
import type { Runtime } from "../../base/runtime.ts";
import { scanDocument } from "../../markdown/document.ts";
import type { Project } from "../../project/project.ts";
import { secretsOf } from "../../rules/builtin/safety.ts";
import { type ActiveRule, checkSubject } from "../../rules/engine.ts";
import type { Role, Subject } from "../../rules/rule.ts";
import { createSubject, linesOf } from "../../rules/subject.ts";
import type { Change } from "../change.ts";
import { parseNote } from "../note.ts";
import { describeLikeness } from "../similarity.ts";
import { pathFromRoot, type Store } from "../store.ts";
import { findTwin } from "./twins.ts";

export interface GateOptions {
  /** Lets a near-duplicate through. */
  readonly keepBoth?: boolean;
  /** For text that leaves the project. Personal data is then an error too. */
  readonly isShared?: boolean;
  /** Limits the time spent searching for a duplicate. */
  readonly deadline?: Deadline;
}

export interface Gate {
  /**
   * The findings that are new in `after`. Old ones are left out, so that a document with a problem can still be edited.
   * Any error among them refuses the write.
   */
  checkText(path: string, role: Role, before: string, after: string): Finding[];
  checkChanges(store: Store, changes: readonly Change[]): Finding[];
}

const MAX_KEY_CHARS = 256;

/**
 * The findings, each with a key made of its rule and the offending text. Safety findings count even if a `soul-ignore`
 * comment silences them, because the writer could add that comment. Only the settings turn them off.
 */
function keyedFindings(subject: Subject, rules: readonly ActiveRule[]): [string, Finding][] {
  const { findings, silenced } = checkSubject(subject, rules);
  return [...findings, ...silenced.filter(({ kind }) => kind === "safety")].map((finding) => {
    const offset = subject.derive(linesOf).startOf(finding.line) + finding.column - 1;
    const { text } = subject.document;
    const secret = rangeAt(subject.derive(secretsOf), offset);
    const found = secret
      ? text.slice(secret.start, secret.end)
      : /^(?:[\w+/=.-]+|[^ -~\n]*)/.exec(text.slice(offset, offset + MAX_KEY_CHARS))![0];
    return [`${finding.rule} ${found}`, finding];
  });
}

function checkForDuplicate(
  store: Store,
  { name, text }: Change,
  changes: readonly Change[],
  runtime: Runtime,
  deadline: Deadline,
): Finding[] {
  const note = parseNote(name, scanDocument(text ?? ""));
  const duplicate = findTwin(store, note, changes.map((change) => change.name), runtime, deadline);
  if (!duplicate) return [];
  const likeness = describeLikeness(duplicate.likeness, pathFromRoot(store, duplicate.name));
  const message = `${likeness}: add to that with soul write --append, or pass --keep-both`;
  return [createFinding("store/near-duplicate", pathFromRoot(store, name), message)];
}

export function createGate(
  project: Project,
  projectRules: readonly ActiveRule[],
  runtime: Runtime,
  { keepBoth, isShared, deadline = NO_DEADLINE }: GateOptions = {},
): Gate {
  const active = projectRules
    .map(({ rule, level }): ActiveRule => ({
      rule,
      level: isShared && rule.refusesSharing ? "error" : level,
    }))
    .filter(({ level }) => level !== "off");

  function checkText(path: string, role: Role, before: string, after: string): Finding[] {
    if (Buffer.byteLength(after) > MAX_DOCUMENT_BYTES) {
      throw new SoulError("input", `would be over the limit of ${formatLimit(MAX_DOCUMENT_BYTES)}: split it`, { path });
    }
    // Other documents get only the safety rules, so that an unfinished profile can still be edited.
    const rules = role === "note" ? active : active.filter(({ rule }) => rule.kind === "safety");
    const added = keyedFindings(createSubject(after, path, role, project), rules);
    const known = new Map<string, number>();
    for (const [key] of added.length > 0 ? keyedFindings(createSubject(before, path, role, project), rules) : []) {
      known.set(key, (known.get(key) ?? 0) + 1);
    }
    return added.filter(([key]) => known.set(key, (known.get(key) ?? 0) - 1).get(key)! < 0).map(([, finding]) =>
      finding
    );
  }

  return {
    checkText,
    checkChanges: (store, changes) =>
      changes.flatMap((change) => {
        const { name, before, text } = change;
        if (text === null) return [];
        const findings = checkText(pathFromRoot(store, name), "note", before ?? "", text);
        const mayBeDuplicate = before === null && !keepBoth && !findings.some(isError);
        return mayBeDuplicate
          ? [...findings, ...checkForDuplicate(store, change, changes, runtime, deadline)]
          : findings;
      }),
  };
}
