// All that session start has to say and to log, as plain data that can be cached.
import type { Cap } from "../context/cap.ts";
import { surfaceProfile } from "../context/profile.ts";
import { openProject } from "../project/project.ts";
import type { Location } from "../project/location.ts";
import type { Runtime } from "../project/runtime.ts";
import type { SurfacePayload } from "../state/audit/payloads.ts";
import type { Computed } from "../state/cache.ts";

export interface StartContext {
  readonly text: string;
  readonly event?: { readonly payload: SurfacePayload; readonly log: Location };
}

/** The value is null when there is nothing to say and nothing to log. */
export async function prepareStart(runtime: Runtime, cap: Cap): Promise<Computed<StartContext | null>> {
  const project = openProject(runtime);
  const { text, payload } = await surfaceProfile(project, cap);
  return {
    value: payload ? { text, event: { payload, log: project.auditLog } } : null,
    inputs: [project.profile.file, ...project.rules.files].map(({ path }) => path),
  };
}
