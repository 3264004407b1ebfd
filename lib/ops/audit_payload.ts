import { SURFACE_OUTCOMES } from "../audit/payloads.ts";
import { MAX_DOCUMENT_BYTES } from "../base/limits.ts";
import { isInside, showPath } from "../base/paths.ts";
import { choice } from "../base/schema.ts";
import { checkForSurface, describeSurface } from "../identity/profile/surface.ts";
import { locateArgument, readLocation } from "../project/location.ts";
import { openProject } from "../project/project.ts";
import { MODES } from "../project/settings_schema.ts";
import { formatJson } from "../report/json.ts";
import { createSubject } from "../rules/subject.ts";
import { loadRules } from "../validate/registry.ts";
import { defineOperation, optional, required, word } from "./operation.ts";

export const auditPayload = defineOperation({
  name: "audit payload",
  summary: "Print the soul.surface payload for a profile, without logging it",
  example: "soul audit payload SOUL.md warn schema-warning",
  effect: "operator",
  input: {
    path: required(word, "PATH", "The profile"),
    mode: optional(choice(MODES), "MODE", "strict (the default) or warn"),
    outcome: optional(choice(SURFACE_OUTCOMES), "OUTCOME", "Default: surfaced"),
  },
  positionals: ["path", "mode", "outcome"],
  async run({ path, mode = "strict", outcome = "surfaced" }, call) {
    const project = openProject(call);
    const file = locateArgument(call.cwd, path);
    const shown = isInside(project.root, file.path) ? showPath(project.root, file.path) : path;
    const bytes = readLocation(file, MAX_DOCUMENT_BYTES);
    const subject = bytes && createSubject(bytes, shown, "profile", project);
    const checked = subject && { ...checkForSurface(subject, await loadRules(project)), subject };
    return describeSurface(shown, mode, outcome, checked);
  },
  text: (payload) => formatJson(payload, 0),
});
