export type Severity = "error" | "advice";

/** Errors fail a strict run; advice never fails anything. */
export interface Finding {
  readonly path: string;
  readonly line: number;
  /** From 1, in UTF-16 code units, as editors and SARIF count. */
  readonly column: number;
  readonly rule: string;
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
