import type { Problem, RuleKind, Severity } from "../base/finding.ts";
import type { Document } from "../markdown/document.ts";
import type { Project } from "../project/project.ts";

/** What a file is for; a note is any document of the store. It comes from settings or a flag, never from the file's own content. */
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
  /** What doctor found about it by looking at the whole store. */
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
  /** None for a rule about the set-up, which checks no document. */
  readonly roles: readonly Role[];
  /** Why it matters and what to do, for `soul rules explain`. */
  readonly reason?: string;
  /** Markdown that the rule accepts, and Markdown that it flags. */
  readonly examples?: { readonly passing: readonly string[]; readonly failing: readonly string[] };
  /** When it fails, the file is not what the other rules take it for, and only safety errors are reported beside it. */
  readonly standsAlone?: boolean;
  /** Whether it refuses text that is about to leave the project, whatever its level. */
  readonly refusesSharing?: boolean;
  /** The file that defines it, for a project's own rule. Its messages are then the repository's text. */
  readonly definedIn?: string;
  check(subject: Subject): Iterable<Problem>;
}

/** The names that settings and comments may use for a rule, the most exact first. */
export function selectorsOf(ruleId: string): string[] {
  const [group] = ruleId.split("/");
  return [ruleId, `${group}/*`, group];
}

/** How every prescriptive finding ends. */
export const RULES_BELONG_ELSEWHERE = "a profile only describes, and rules belong in CLAUDE.md or AGENTS.md";

/** Gives a rule written in TypeScript its types. */
export function defineRule(rule: Rule): Rule {
  return rule;
}
