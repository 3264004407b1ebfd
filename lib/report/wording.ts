import type { Finding } from "../rules/finding.ts";
import { isPrescriptive } from "../rules/rule.ts";

/** The message, with the section where that is what a reader goes by. */
export function describeFinding({ rule, message, section }: Finding): string {
  return isPrescriptive(rule) && section !== undefined ? `in "${section}", ${message}` : message;
}
