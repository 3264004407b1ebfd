export type Severity = "error" | "advice";

/**
 * What a rule is about, where that changes how its findings are treated.
 *
 * - `safety`: the gate applies it to every soul document, and no comment can silence it there.
 * - `prescriptive`: the audit log and the warnings at session start name the sections that break it.
 * - `format`: nothing else about the file can be relied on, so an error fails in warn mode too.
 */
export type RuleKind = "safety" | "prescriptive" | "format";

/** A problem with its place and its rule's level. Errors fail a strict run; advice never fails anything. */
export interface Finding {
  readonly path: string;
  readonly line: number;
  /** From 1, in UTF-16 code units, as editors and SARIF count. */
  readonly column: number;
  readonly rule: string;
  readonly kind?: RuleKind;
  readonly severity: Severity;
  readonly message: string;
  /** The title of the section that holds it. */
  readonly section?: string;
  /** The source line, or the part of it around the column, with secrets masked. */
  readonly excerpt?: { readonly before: string; readonly after: string };
}

export function isError({ severity }: Finding): boolean {
  return severity === "error";
}

/** What a rule reports. Give an `offset` into `document.text`, or a `line`; with neither it is about the whole file. */
export interface Problem {
  readonly message: string;
  readonly offset?: number;
  readonly line?: number;
}

/** Makes a finding outside the rule engine, at the level `error`. `applyLevels` then sets the configured level. */
export function createFinding(rule: string, path: string, message: string, line = 1): Finding {
  return { path, line, column: 1, rule, severity: "error", message };
}
