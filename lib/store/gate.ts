// The checks that every write to a soul document passes, whoever makes it. It judges and never writes.
import { loadRules } from "../context/rule_set.ts";
import { bodyOf, scanDocument } from "../document/document.ts";
import { type Finding, isError } from "../document/finding.ts";
import { rangeAt } from "../document/positions.ts";
import { SoulError, unlessRefused } from "../project/errors.ts";
import { formatLimit, MAX_DOCUMENT_BYTES } from "../project/limits.ts";
import type { Project } from "../project/project.ts";
import { HUB } from "../project/store_folder.ts";
import { decodeText } from "../project/text.ts";
import { secretsOf } from "../rules/builtin/safety.ts";
import { type ActiveRule, checkSubject } from "../rules/engine.ts";
import type { Role, Subject } from "../rules/rule.ts";
import { createSubject, linesOf } from "../rules/subject.ts";
import type { Change } from "./change.ts";
import { compare, describeLikeness, shinglesOf } from "./similarity.ts";
import { isEntry, listNotes, showNote, type Store, tryNoteBytes } from "./store.ts";

export interface GateOptions {
  /** Lets a near-duplicate through. */
  readonly keepBoth?: boolean;
  /** For text that leaves the project, where personal data refuses too. */
  readonly isShared?: boolean;
}

export interface Gate {
  /** The findings that `after` has and `before` had not, so that a fault can still be edited out. Errors refuse. */
  checkText(path: string, role: Role, before: string, after: string): Finding[];
  checkChanges(store: Store, changes: readonly Change[]): Finding[];
}

const MAX_KEY_CHARS = 256;

/** A comment cannot wave a secret through, or the writer could add one. Only the settings can turn a rule off. */
function keyedFindings(subject: Subject, rules: readonly ActiveRule[]): [string, Finding][] {
  const { findings, silenced } = checkSubject(subject, rules);
  return [...findings, ...silenced.filter(({ rule }) => rule.startsWith("safety/"))].map((finding) => {
    const offset = subject.derive(linesOf).startOf(finding.line) + finding.column - 1;
    const { text } = subject.document;
    const secret = finding.rule === "safety/secret" && rangeAt(subject.derive(secretsOf), offset);
    const found = secret
      ? text.slice(secret.start, secret.end)
      : /^(?:[\w+/=.-]+|[^ -~\n]*)/.exec(text.slice(offset, offset + MAX_KEY_CHARS))![0];
    return [`${finding.rule} ${found}`, finding];
  });
}

/** The journal is history and the hub is an index, so neither is anyone's twin. */
function findTwin(store: Store, { name, text }: Change, changes: readonly Change[]): Finding[] {
  const own = shinglesOf(bodyOf(scanDocument(text ?? "")));
  const listing = listNotes(store, (folder) => !isEntry(folder));
  const twins = listing.names.filter((other) => other !== HUB && !changes.some((change) => change.name === other))
    .flatMap((other) => {
      const bytes = tryNoteBytes(store, other, listing);
      const likeness = bytes && unlessRefused(() => compare(own, shinglesOf(bodyOf(scanDocument(decodeText(bytes))))));
      return likeness ? [{ other, likeness }] : [];
    });
  return twins.sort((a, b) => b.likeness.share - a.likeness.share).slice(0, 1).map(({ other, likeness }) => ({
    path: showNote(store, name),
    line: 1,
    column: 1,
    rule: "store/near-duplicate",
    severity: "error",
    message: `${
      describeLikeness(likeness, showNote(store, other))
    }: add to that with soul write --append, or pass --keep-both`,
  }));
}

export async function openGate(
  project: Project,
  { keepBoth, isShared }: GateOptions = {},
  budgetMs?: number,
): Promise<Gate> {
  const active = (await loadRules(project, { budgetMs }))
    .map(({ rule, level }): ActiveRule => ({
      rule,
      level: isShared && rule.id === "safety/personal-data" ? "error" : level,
    }))
    .filter(({ level }) => level !== "off");

  function checkText(path: string, role: Role, before: string, after: string): Finding[] {
    if (Buffer.byteLength(after) > MAX_DOCUMENT_BYTES) {
      throw new SoulError("input", `would be over the limit of ${formatLimit(MAX_DOCUMENT_BYTES)}: split it`, { path });
    }
    // A profile that is half written is no reason to refuse an edit.
    const rules = role === "note" ? active : active.filter(({ rule }) => rule.id.startsWith("safety/"));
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
        const findings = checkText(showNote(store, name), "note", before ?? "", text);
        const mayHaveTwin = before === null && !keepBoth && !isEntry(name) && name !== HUB && !findings.some(isError);
        return mayHaveTwin ? [...findings, ...findTwin(store, change, changes)] : findings;
      }),
  };
}
