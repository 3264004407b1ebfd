import { MAX_SECTION_HITS } from "../../audit/payloads.ts";
import type { Finding } from "../../base/finding.ts";
import type { Subject } from "../../rules/rule.ts";
import { knownSection, missingSections } from "./shape.ts";

export const WARNING_PREFIX = "[SCHEMA-WARNING]";
const MAX_LISTED_LINES = 8;

const FIXED_WORDING: Readonly<Record<string, string>> = {
  "front-matter/looks-like-guardrails": "no front matter and none of the required sections: this may be guardrails",
  "front-matter/missing": "front matter missing",
  "front-matter/syntax": "front matter is not valid YAML",
  "front-matter/schema": "front matter has a missing, unknown or invalid key",
  "surface/too-long": "the profile is too long to check, and only its opening was read",
  "safety/secret": "a secret was redacted",
  "safety/hidden-text": "hidden text was removed",
  "safety/invalid-bytes": "invalid bytes: the encoding is not UTF-8",
};

/** The sections that hold prescriptive findings, each once, spelled as Loa's audit payload allows. */
export function prescriptiveSections(findings: readonly Finding[]): string[] {
  const names = findings.filter(({ kind }) => kind === "prescriptive").sort((a, b) => a.line - b.line)
    .map(({ section = "_preamble" }) => section);
  const cleaned = [...new Set(names)].map((title) =>
    knownSection(title) ??
      (title.replace(/[\p{Cc}\p{Default_Ignorable_Code_Point}]/gu, "").replace(/[^\w -]/gu, "_").slice(0, 64).trim() ||
        "_")
  );
  return [...new Set(cleaned)].slice(0, MAX_SECTION_HITS);
}

function listLines(findings: readonly Finding[]): string {
  const lines = [...new Set(findings.map(({ line }) => line))];
  const more = lines.length > MAX_LISTED_LINES ? ", ..." : "";
  return `(line${lines.length > 1 ? "s" : ""} ${lines.slice(0, MAX_LISTED_LINES).join(", ")}${more})`;
}

/**
 * One line for each kind of error. The lines go outside the untrusted wrapper, so they must not quote the repository:
 * not its keys, its own section titles, or the messages and ids of its rule packs.
 */
export function describeWarnings(subject: Subject, errors: readonly Finding[]): string[] {
  const kindOf = ({ rule, kind }: Finding): string =>
    kind === "prescriptive"
      ? "prescriptive"
      : rule === "section/missing" || Object.hasOwn(FIXED_WORDING, rule)
      ? rule
      : "";
  return [...new Set(errors.map(kindOf))].map((kind) => {
    const findings = errors.filter((finding) => kindOf(finding) === kind);
    if (kind === "section/missing") {
      return `required sections missing: ${JSON.stringify(subject.derive(missingSections))}`;
    }
    if (kind !== "prescriptive") {
      return `${FIXED_WORDING[kind] ?? "a rule of this project failed"} ${listLines(findings)}`;
    }
    const titles = prescriptiveSections(findings).map((title) => knownSection(title) ?? "other");
    return `prescriptive sections detected: ${JSON.stringify([...new Set(titles)])} ${listLines(findings)}`;
  }).map((line) => `${WARNING_PREFIX} ${line}`);
}
