import type { Finding } from "../base/finding.ts";

/** The message, with the section where that is what a reader goes by. */
export function describeFinding({ kind, message, section }: Finding): string {
  return kind === "prescriptive" && section !== undefined ? `in "${section}", ${message}` : message;
}
