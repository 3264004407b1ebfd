import type { Problem, RuleKind, Severity } from "../base/finding.ts";
import type { Document } from "../markdown/document.ts";
import type { Project } from "../project/project.ts";

/**
 * What a file is for. A note is any document of the store. The role comes from the settings or a flag, and never from
 * the file's own content.
 */
export const ROLES = ["profile", "identity", "guardrails", "note"] as const;
export type Role = typeof ROLES[number];

/** A document to check, and what is known about it. */
export interface Subject {
  readonly path: string;
  readonly role: Role;
  readonly document: Document;
  readonly byteSize: number;
  readonly hasInvalidBytes: boolean;
  readonly project?: Project;
  /** The problems that doctor found in this document by comparing it with the whole store. */
  readonly surveyed?: readonly (Problem & { readonly rule: string })[];
  /** Computes something that several rules need, once for each document. */
  derive<T>(compute: (subject: Subject) => T): T;
}

export interface Rule {
  /** `group/name`. */
  readonly id: string;
  readonly severity: Severity;
  readonly kind?: RuleKind;
  readonly summary: string;
  /** The documents that the rule checks. The list is empty for a rule about the project's set-up. */
  readonly roles: readonly Role[];
  /** Why the rule matters and what to do, for `soul rules explain`. */
  readonly reason?: string;
  /** Markdown that the rule accepts, and Markdown that it flags. */
  readonly examples?: { readonly passing: readonly string[]; readonly failing: readonly string[] };
  /** If true, an error of this rule means that the file has the wrong role. Only safety errors are kept too. */
  readonly standsAlone?: boolean;
  /** If true, the rule's findings stop `soul promote`, whatever the rule's level. */
  readonly refusesSharing?: boolean;
  /** The file that defines a project's own rule. Such a rule's messages are untrusted text from the repository. */
  readonly definedIn?: string;
  check(subject: Subject): Iterable<Problem>;
}

/** The names that settings and comments may use for a rule, the most exact first. */
export function selectorsOf(ruleId: string): string[] {
  const [group] = ruleId.split("/");
  return [ruleId, `${group}/*`, group];
}

/** The end of every prescriptive finding's message. */
export const RULES_BELONG_ELSEWHERE = "a profile only describes, and rules belong in CLAUDE.md or AGENTS.md";

/** Gives a rule written in TypeScript its types. */
export function defineRule(rule: Rule): Rule {
  return rule;
}
