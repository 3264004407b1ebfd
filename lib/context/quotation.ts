import { abbreviate, printable } from "../project/printable.ts";
import { sanitise } from "./sanitise.ts";
import { wrap } from "./wrapper.ts";

const MAX_LINE_CHARS = 400;

/** One line of a message that may quote a repository's files, made safe to show to a model or a person. */
export function cleanQuotation(line: string): string {
  return abbreviate(printable(sanitise(line, { isNote: true }).text), MAX_LINE_CHARS);
}

/** Messages that quote a repository's settings or rule files, as untrusted text. */
export function wrapQuotation(lines: readonly string[]): string {
  return wrap("settings", ".", sanitise(lines.map(cleanQuotation).join("\n"), { isNote: true }).text);
}
