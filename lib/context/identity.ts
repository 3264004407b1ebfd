import type { Cap } from "../base/cap.ts";
import type { Runtime } from "../base/runtime.ts";
import { ownSources, surfacePrompt } from "../identity/instructions.ts";
import { readPrompt } from "../identity/prompt.ts";
import { openProject } from "../project/project.ts";
import type { Computed } from "../state/cache.ts";
import { type Context, toParts } from "./delivery.ts";

/** Only `context` in our own settings turns it on: working on a mono-agent project does not make one that agent. */
export async function prepareIdentity(runtime: Runtime, cap: Cap): Promise<Computed<Context | null>> {
  const project = openProject(runtime);
  if (!project.hasOwnContext) return { value: null, inputs: [] };
  const { identity, guardrails, store } = project;
  return {
    value: { parts: await toParts([surfacePrompt(readPrompt(project, ownSources(project)), cap).text]) },
    inputs: [identity, guardrails ?? store.folder].map(({ path }) => path),
  };
}
