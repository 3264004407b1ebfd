import { headOf } from "../audit/layout.ts";
import { locateLog } from "../audit/target.ts";
import { verifyLog } from "../audit/verify.ts";
import { SoulError, unlessRefused } from "../base/errors.ts";
import { choice } from "../base/schema.ts";
import { allFaults } from "../doctor/examine.ts";
import { checkSetup } from "../doctor/setup.ts";
import { type Fault, readSubject, surveyStore } from "../doctor/survey.ts";
import { openProject, type Project } from "../project/project.ts";
import { entryExists } from "../project/root.ts";
import { withExcerpts } from "../report/excerpts.ts";
import { formatReport, FORMATS, type Report, summariesFor } from "../report/report.ts";
import { type ActiveRule, checkSubject } from "../rules/engine.ts";
import { type Finding, isError } from "../rules/finding.ts";
import type { Subject } from "../rules/rule.ts";
import { createSubject } from "../rules/subject.ts";
import { openStore, showNote } from "../store/store.ts";
import { DOCTOR_RULES } from "../validate/doctor_rules.ts";
import { loadRules } from "../validate/registry.ts";
import { ownTargets } from "../validate/targets.ts";
import { type Call, defineOperation, optional } from "./operation.ts";
import { validate } from "./validate.ts";

function checkAuditLog(project: Project, call: Call): readonly Finding[] {
  const { path, shown } = project.auditLog;
  if (!entryExists(path) && !entryExists(headOf(path))) return [];
  const remedy = "; to start afresh, move the log and its .head away";
  try {
    return verifyLog(call, locateLog(project, call.cwd).log, shown).findings
      .map((finding) => isError(finding) ? { ...finding, message: finding.message + remedy } : finding);
  } catch (error) {
    if (!(error instanceof SoulError)) throw error;
    return [{ path: shown, line: 1, column: 1, rule: "audit/unreadable", severity: "error", message: error.message }];
  }
}

async function checkStore(
  project: Project,
  rules: readonly ActiveRule[],
  call: Call,
): Promise<{ files: number; findings: Finding[] }> {
  const store = openStore(project);
  const findings: Finding[] = [];
  const check = (subject: Subject, active: readonly ActiveRule[]): void => {
    for (const finding of withExcerpts(subject, checkSubject(subject, active).findings)) findings.push(finding);
  };
  const across = rules.filter(({ rule }) => DOCTOR_RULES.includes(rule));
  const single = rules.filter((active) =>
    !across.includes(active) && active.level !== "off" && active.rule.roles.includes("note")
  );
  const survey = surveyStore(project, store, {
    progress: await call.openProgress?.("Reading"),
    visit: (subject) => check(subject, single),
  });
  const byName = new Map<string, Fault[]>();
  for (const fault of await allFaults(project, call, survey)) {
    (byName.get(fault.name) ?? byName.set(fault.name, []).get(fault.name)!).push(fault);
  }
  // Only a document with a fault is read again, for its lines and its suppressions.
  for (const [name, surveyed] of byName) {
    const subject = unlessRefused(() => readSubject(project, store, name)) ??
      createSubject("", showNote(store, name), "note");
    check({ ...subject, surveyed }, across);
  }
  findings.sort((a, b) => a.path === b.path ? a.line - b.line : a.path < b.path ? -1 : 1);
  return { files: survey.notes.size, findings };
}

export const doctor = defineOperation({
  name: "doctor",
  summary: "Report what is broken, stale, contradictory or doubled in the store and the set-up. It changes nothing",
  example: "soul doctor --format github",
  effect: "read",
  input: { format: optional(choice(FORMATS), "FORMAT", `One of ${FORMATS.join(", ")}. Default: text`) },
  personOnly: ["format"],
  async run(_input, call): Promise<Report> {
    const project = openProject(call);
    const rules = await loadRules(project, { extra: call.rules });
    const setup = [...checkSetup(project, call)].flatMap(({ rule, path, line = 1, message }): Finding[] => {
      const { level } = rules.find((active) => active.rule.id === rule)!;
      return level === "off" ? [] : [{ path, line, column: 1, rule, severity: level, message }];
    });
    const own = ownTargets(project).length > 0 ? await validate.run({}, call) : { files: 0, findings: [] };
    const store = await checkStore(project, rules, call);
    const findings = [...setup, ...checkAuditLog(project, call), ...own.findings, ...store.findings];
    return {
      ok: !findings.some(isError),
      files: own.files + store.files,
      findings,
      rules: summariesFor(findings, rules),
    };
  },
  text: (report, { format = "text" }, paint) => formatReport(report, format, paint),
  failed: ({ ok }) => !ok,
});
