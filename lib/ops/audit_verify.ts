import { locateLog } from "../audit/target.ts";
import { verifyLog } from "../audit/verify.ts";
import { isError } from "../base/finding.ts";
import { printable } from "../base/printable.ts";
import { openProject } from "../project/project.ts";
import { defineOperation, optional, word } from "./operation.ts";

export const auditVerify = defineOperation({
  name: "audit verify",
  summary: "Check the audit log's chain, signatures and recorded head",
  example: "soul audit verify .run/soul-events.jsonl",
  effect: "operator",
  input: { log: optional(word, "LOG", "The log. Default: the project's own") },
  positionals: ["log"],
  run(input, call) {
    const { log, shown } = locateLog(openProject(call), call.cwd, input.log);
    const verification = verifyLog(call, log, shown);
    return { ok: !verification.findings.some(isError), ...verification };
  },
  text: ({ ok, entries, signed, archived, findings }) =>
    [
      ...ok ? [`OK ${entries} entries`] : [],
      ...ok && signed > 0 ? [`${signed} of them signed`] : [],
      ...ok && archived > 0 ? [`${archived} more in archived segments`] : [],
      ...findings.map((finding) =>
        isError(finding)
          ? `BROKEN line ${finding.line}: ${finding.message} (${finding.path})`
          : `Note: ${finding.message}`
      ),
    ].map(printable).join("\n"),
  failed: ({ ok }) => !ok,
});
