import { isAbsolute } from "node:path";
import { pathToFileURL } from "node:url";
import { type Finding, isError } from "../base/finding.ts";
import { printable } from "../base/printable.ts";
import { VERSION } from "../base/version.ts";
import { formatJson } from "./json.ts";
import { describeFinding } from "./wording.ts";

function uriOf(path: string): string {
  return isAbsolute(path) ? pathToFileURL(path).href : path.toWellFormed().split("/").map(encodeURIComponent).join("/");
}

/** SARIF reads `[text](target)` in a plain message as a link, and `{0}` as a placeholder. */
function asPlainText(text: string): string {
  return printable(text).replace(/[{}]/g, "$&$&").replace(/[\\[\]]/g, "\\$&");
}

export function formatSarif(findings: readonly Finding[], summaries: Readonly<Record<string, string>>): string {
  const ids = [...new Set(findings.map(({ rule }) => rule))];
  const rules = ids.map((id) => ({ id, shortDescription: { text: asPlainText(summaries[id] ?? id) } }));
  const results = findings.map((finding) => ({
    ruleId: finding.rule,
    ruleIndex: ids.indexOf(finding.rule),
    level: isError(finding) ? "error" : "note",
    message: { text: asPlainText(describeFinding(finding)) },
    locations: [{
      physicalLocation: {
        artifactLocation: { uri: uriOf(finding.path) },
        region: { startLine: finding.line, startColumn: finding.column },
      },
    }],
  }));
  return formatJson({
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{ tool: { driver: { name: "soul", version: VERSION, rules } }, columnKind: "utf16CodeUnits", results }],
  });
}
