import { isError } from "../base/finding.ts";
import { choice } from "../base/schema.ts";
import { checkSetup } from "../doctor/setup.ts";
import { checkStore } from "../doctor/store.ts";
import { openProject } from "../project/project.ts";
import { describeRules, formatReport, FORMATS, type Report } from "../report/report.ts";
import { withPathsFor } from "../report/repository_paths.ts";
import { applyLevels } from "../rules/engine.ts";
import { loadRules } from "../validate/registry.ts";
import { ownTargets } from "../validate/targets.ts";
import { defineOperation, optional } from "./operation.ts";
import { validate } from "./validate.ts";

export const doctor = defineOperation({
  name: "doctor",
  summary: "Report what is broken, stale, contradictory or doubled in the store and the set-up. It changes nothing",
  example: "soul doctor --format github",
  effect: "read",
  input: { format: optional(choice(FORMATS), "FORMAT", `One of ${FORMATS.join(", ")}. Default: text`) },
  personOnly: ["format"],
  async run({ format }, call): Promise<Report> {
    const project = openProject(call);
    const rules = await loadRules(project, { extra: call.rules });
    const setup = applyLevels(await checkSetup(project, call), rules);
    const own = ownTargets(project).length > 0 ? await validate.run({}, call) : { files: 0, findings: [] };
    const store = checkStore(project, rules, call, await call.openProgress?.("Reading"));
    const findings = [...setup, ...own.findings, ...store.findings];
    return {
      ok: !findings.some(isError),
      files: own.files + store.files,
      findings: withPathsFor(format, project.root, findings),
      ...describeRules(findings, rules),
    };
  },
  text: (report, { format = "text" }, paint) => formatReport(report, format, paint),
  failed: ({ ok }) => !ok,
});
