import { isAbsolute } from "node:path";
import { pathToFileURL } from "node:url";
import { isError } from "../base/finding.ts";
import { abbreviate, printable } from "../base/printable.ts";
import { VERSION } from "../base/version.ts";
import { formatJson } from "./json.ts";
import type { Report } from "./report.ts";
import { describeFinding } from "./text.ts";

// GitHub's limit for the descriptions of a rule.
const MAX_DESCRIPTION_CHARS = 1024;

function uriOf(path: string): string {
  return isAbsolute(path) ? pathToFileURL(path).href : path.toWellFormed().split("/").map(encodeURIComponent).join("/");
}

/** SARIF reads `[text](target)` in a plain message as a link, and `{0}` as a placeholder. */
function asPlainText(text: string): string {
  return printable(text).replace(/[{}]/g, "$&$&").replace(/[\\[\]]/g, "\\$&");
}

function asDescription(text: string): { text: string } {
  return { text: abbreviate(asPlainText(text), MAX_DESCRIPTION_CHARS) };
}

/**
 * SARIF 2.1.0 for GitHub code scanning. It has no `partialFingerprints`, because GitHub's upload action computes
 * them from the source files.
 */
export function formatSarif({ findings, rules: summaries, reasons }: Report): string {
  const ids = Object.keys(summaries);
  const rules = ids.map((id) => ({
    id,
    shortDescription: asDescription(summaries[id]),
    fullDescription: asDescription(reasons[id]),
    help: { text: asPlainText(`${reasons[id]} For more, run: soul rules explain ${id}`) },
  }));
  const results = findings.map((finding) => ({
    ruleId: finding.rule,
    ruleIndex: ids.indexOf(finding.rule),
    level: isError(finding) ? "error" : "note",
    message: { text: asPlainText(describeFinding(finding)) },
    locations: [{
      physicalLocation: {
        artifactLocation: { uri: uriOf(finding.path) },
        region: {
          startLine: finding.line,
          startColumn: finding.column,
          // A finding has only a start, but GitHub requires an end. The region ends where the excerpt does.
          endLine: finding.line,
          endColumn: finding.column + (finding.excerpt?.after.length ?? 0),
        },
      },
    }],
  }));
  return formatJson({
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{ tool: { driver: { name: "soul", version: VERSION, rules } }, columnKind: "utf16CodeUnits", results }],
  });
}
