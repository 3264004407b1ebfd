// All that session start has to say and to log, as plain data that can be cached.
import { type Cap, measure } from "../context/cap.ts";
import { surfaceProfile } from "../context/profile.ts";
import { asRefusal } from "../project/errors.ts";
import type { Location } from "../project/location.ts";
import { openProject, type Project } from "../project/project.ts";
import type { Runtime } from "../project/runtime.ts";
import { hasStore } from "../project/store_folder.ts";
import { type Context, toParts } from "../session/delivery.ts";
import type { SurfacePayload } from "../state/audit/payloads.ts";
import type { Computed } from "../state/cache.ts";
import { MAX_UNJOURNALED_BYTES } from "../state/writes.ts";
import { composePrimer, type Primer } from "./primer.ts";
import { openStore } from "./store.ts";

/** The parts are the profile, then the primer. */
export interface StartContext extends Context {
  readonly event?: { readonly payload: SurfacePayload; readonly log: Location };
}

/** The primer in the room that the profile leaves. Undefined if there is no store. */
export function primerBeside(
  project: Project,
  profile: string,
  cap: Cap,
  touched?: (path: string) => void,
): Primer | undefined {
  if (!hasStore(project.store.folder)) return undefined;
  const room = { ...cap, size: Math.max(0, cap.size - measure(profile, cap) - MAX_UNJOURNALED_BYTES) };
  return composePrimer(openStore(project), project.store.primerMaxChars, room, touched);
}

/** The value is null when there is nothing to say and nothing to log. A fault in one part does not cost the other. */
export async function prepareStart(
  runtime: Runtime,
  cap: Cap,
  onFault: (error: unknown) => void,
): Promise<Computed<StartContext | null>> {
  const project = openProject(runtime);
  const inputs = [project.profile.file, ...project.rules.files, project.store.folder].map(({ path }) => path);
  let isWhole = true;
  const attempt = async <T>(work: () => T | Promise<T>): Promise<T | undefined> => {
    try {
      return await work();
    } catch (error) {
      if (!asRefusal(error)) throw error;
      isWhole = false;
      onFault(error);
    }
  };
  const { text = "", payload } = await attempt(() => surfaceProfile(project, cap)) ?? {};
  const primer = await attempt(() => primerBeside(project, text, cap, (path) => inputs.push(path)));
  const event = payload && { payload, log: project.auditLog };
  return {
    value: event || primer?.text ? { parts: await toParts([text, primer?.text ?? ""]), event } : null,
    inputs: isWhole ? inputs : undefined,
  };
}
