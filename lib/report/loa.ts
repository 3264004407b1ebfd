import { type Finding, isError } from "../base/finding.ts";
import { printable } from "../base/printable.ts";
import { prescriptiveSections, WARNING_PREFIX } from "../identity/profile/warnings.ts";

function describe({ rule, kind, message, path }: Finding): string {
  if (rule === "section/missing") return message.slice(0, message.indexOf("]") + 1);
  if (rule === "file/unreadable") return `file missing: ${path}`;
  if (rule === "front-matter/schema") return `ERR:schema:${/"(.*?)"/.exec(message)?.[1] ?? "<root>"}:${message}`;
  if (rule === "front-matter/syntax") return `frontmatter parse failed: ERR:yaml-parse:${message}`;
  return kind === "format" ? `frontmatter parse failed: ERR:no-frontmatter: ${message}` : message;
}

/** The lines that Loa's `soul_validate` prints, for scripts that match on them. A valid document gives no lines. */
export function formatLoa(findings: readonly Finding[], asWarnings: boolean): string[] {
  const errors = findings.filter(isError);
  const sections = prescriptiveSections(errors);
  const rules = `prescriptive sections detected${asWarnings ? "" : " (NFR-Sec3)"}: ${JSON.stringify(sections)}`;
  return [...errors.filter(({ kind }) => kind !== "prescriptive").map(describe), ...sections.length > 0 ? [rules] : []]
    .map((line) => `${asWarnings ? WARNING_PREFIX : "soul:"} ${printable(line)}`);
}
