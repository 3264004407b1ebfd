import { HOOK_BUDGET_MS, startDeadline } from "../lib/base/deadline.ts";
import type { Runtime } from "../lib/base/runtime.ts";
import { salvageProject } from "../lib/project/project.ts";
import { type FileEdit, judgeEdit } from "../lib/store/gate/host_edits.ts";
import { loadRulesOrBuiltIn } from "../lib/validate/registry.ts";

/** Why a host's edit of a soul document is denied. Where the project's files cannot be used, the built-in rules judge. */
export async function judgeInProject(runtime: Runtime, edit: FileEdit): Promise<string | undefined> {
  const deadline = startDeadline(HOOK_BUDGET_MS);
  const { project } = salvageProject(runtime);
  const { rules } = await loadRulesOrBuiltIn(project, deadline);
  return judgeEdit(project, rules, runtime, edit, deadline);
}
