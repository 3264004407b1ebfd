import { loadRules } from "../context/rule_set.ts";
import { type Finding, isError } from "../document/finding.ts";
import { SoulError } from "../project/errors.ts";
import { MAX_DOCUMENT_BYTES } from "../project/limits.ts";
import { locateArgument, readRequired } from "../project/location.ts";
import { openProject } from "../project/project.ts";
import { choice, list } from "../project/schema.ts";
import { withExcerpts } from "../report/excerpts.ts";
import { formatLoa } from "../report/loa.ts";
import { formatFindings, summarise } from "../report/text.ts";
import { checkSubject } from "../rules/engine.ts";
import { ROLES } from "../rules/rule.ts";
import { createSubject } from "../rules/subject.ts";
import { defineOperation, optional, toggle, word } from "./operation.ts";

/** Without these nothing else about a file can be relied on, so they fail in warn mode too. */
const isFatal = ({ rule }: Finding): boolean => rule.startsWith("front-matter/") || rule.startsWith("file/");

export const validate = defineOperation({
  name: "validate",
  summary: "Check soul documents and report every finding with its line",
  example: "soul validate SOUL.md --warn",
  effect: "read",
  input: {
    paths: optional(list(word), "PATH", "Files to check. Default: the project's own profile"),
    strict: toggle("Fail on any error. This is the default"),
    warn: toggle("Print errors as [SCHEMA-WARNING] lines, and fail only on invalid front matter"),
    as: optional(choice(ROLES), "ROLE", `Check the files as one of ${ROLES.join(", ")}`),
    format: optional(choice(["text", "loa"]), "FORMAT", "text (the default), or loa for Loa's own lines"),
  },
  positionals: ["paths"],
  async run({ paths = [], strict, warn, as = "profile" }, call) {
    if (strict && warn) throw new SoulError("usage", "--strict and --warn contradict each other: give one");
    const project = openProject(call);
    const rules = await loadRules(project);
    const files = paths.length > 0 ? paths.map((path) => locateArgument(call.cwd, path)) : [project.profile.file];
    const findings = files.flatMap((file): Finding[] => {
      try {
        const subject = createSubject(readRequired(file, MAX_DOCUMENT_BYTES), file.shown, as, project);
        return withExcerpts(subject, checkSubject(subject, rules).findings);
      } catch (error) {
        if (!(error instanceof SoulError) || error.kind !== "input") throw error;
        return [{
          path: file.shown,
          line: 1,
          column: 1,
          rule: "file/unreadable",
          severity: "error",
          message: error.reason,
        }];
      }
    });
    return {
      ok: !findings.some((finding) => isError(finding) && (!warn || isFatal(finding))),
      files: files.length,
      findings,
    };
  },
  text({ findings, files, ok }, { format, warn = false }, paint) {
    if (format === "loa") return formatLoa(findings, warn && ok).join("\n");
    return [...formatFindings(findings, paint, warn), summarise(findings, files, warn)].join("\n");
  },
  failed: ({ ok }) => !ok,
});
