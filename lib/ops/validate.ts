import { SoulError } from "../base/errors.ts";
import { createFinding, type Finding, isError } from "../base/finding.ts";
import { MAX_DOCUMENT_BYTES } from "../base/limits.ts";
import { followLinks } from "../base/paths.ts";
import { choice, list } from "../base/schema.ts";
import { readRequired } from "../project/location.ts";
import { openProject } from "../project/project.ts";
import { withExcerpts } from "../report/excerpts.ts";
import { describeRules, formatReport, FORMATS, type Report } from "../report/report.ts";
import { withPathsFor } from "../report/repository_paths.ts";
import { applyLevels, checkSubject } from "../rules/engine.ts";
import { ROLES } from "../rules/rule.ts";
import { createSubject, type Target } from "../rules/subject.ts";
import { redactSecrets } from "../sanitise/secrets/find.ts";
import { loadRules } from "../validate/registry.ts";
import { namedTargets, ownTargets } from "../validate/targets.ts";
import { defineOperation, optional, toggle, word } from "./operation.ts";

const STDIN = "-";

export const validate = defineOperation({
  name: "validate",
  summary: "Check soul documents and report every finding with its line",
  example: "soul validate SOUL.md --format github",
  effect: "read",
  input: {
    paths: optional(list(word), "PATH", "Files, folders, or - for stdin. Default: the project's own documents"),
    strict: toggle("Fail on any error. This is the default"),
    warn: toggle("Print errors as [SCHEMA-WARNING] lines, and fail only on invalid front matter"),
    as: optional(choice(ROLES), "ROLE", `Check them as one of ${ROLES.join(", ")}, whatever the settings say`),
    format: optional(choice(FORMATS), "FORMAT", `One of ${FORMATS.join(", ")}. Default: text`),
  },
  positionals: ["paths"],
  personOnly: ["format"],
  async run({ paths = [], strict, warn, as, format }, call): Promise<Report> {
    if (strict && warn) throw new SoulError("usage", "--strict and --warn contradict each other: give one");
    const project = openProject(call);
    const rules = await loadRules(project, { extra: call.rules });
    // A project with no documents gets a finding about its missing profile.
    const withProfile = (own: Target[]): Target[] =>
      own.length > 0 ? own : [{ file: project.profile.file, role: "profile" }];
    const targets = paths.length > 0
      ? await namedTargets(project, call.cwd, paths, call.isConfined)
      : withProfile(ownTargets(project));
    if (targets.length === 0) {
      throw new SoulError("input", "holds no SOUL.md, IDENTITY.md or configured document", { path: paths.join(", ") });
    }
    const piped = paths.includes(STDIN) ? await call.readInput?.(MAX_DOCUMENT_BYTES) : undefined;

    const check = ({ file, role }: Target): Finding[] => {
      try {
        const subject = piped && file.shown === STDIN
          ? createSubject(piped, "stdin", as ?? role, project)
          : createSubject(readRequired(file, MAX_DOCUMENT_BYTES), file.shown, as ?? role, project);
        return withExcerpts(subject, checkSubject(subject, rules).findings);
      } catch (error) {
        // An unreadable file becomes a finding, so that the other files are still checked. A bad setting stops the run.
        if (!(error instanceof SoulError) || (error.kind !== "input" && paths.length === 0)) throw error;
        return applyLevels([createFinding("file/unreadable", redactSecrets(file.shown), error.reason)], rules);
      }
    };
    // The paths of named files start at the working folder, and those of the project's own documents at the root.
    const folder = paths.length > 0 ? followLinks(call.cwd) : project.root;
    const findings = targets.flatMap((target) =>
      target.file.shown === STDIN ? check(target) : withPathsFor(format, folder, check(target))
    );
    return {
      ok: !findings.some((finding) => isError(finding) && (!warn || finding.kind === "format")),
      files: targets.length,
      findings,
      ...describeRules(findings, rules),
    };
  },
  text: (report, { format = "text", warn }, paint) => formatReport(report, format, paint, warn),
  failed: ({ ok }) => !ok,
});
