// What the identity hook gives a session.
import type { Cap } from "../base/cap.ts";
import type { Runtime } from "../base/runtime.ts";
import { ownSources, type SurfacedPrompt, surfacePrompt } from "../identity/instructions.ts";
import { readPrompt } from "../identity/prompt.ts";
import { openProject, type Project } from "../project/project.ts";
import type { Computed } from "../state/cache.ts";
import { type ContextPart, toParts } from "./delivery.ts";

/**
 * Undefined unless our own settings have `context`: working on a mono-agent project does not make one that agent.
 * Throws if a file is missing or empty.
 */
export function composeIdentity(project: Project, cap: Cap): SurfacedPrompt | undefined {
  return project.hasOwnContext ? surfacePrompt(readPrompt(project, ownSources(project)), cap) : undefined;
}

export function prepareIdentity(runtime: Runtime, cap: Cap): Computed<ContextPart[]> {
  const project = openProject(runtime);
  const prompt = composeIdentity(project, cap);
  if (!prompt) return { value: [], inputs: [] };
  const { identity, guardrails, store } = project;
  return {
    value: toParts([prompt.text]),
    inputs: [identity, guardrails ?? store.folder].map(({ path }) => path),
  };
}
