// All that session start has to say and to log, as plain data that can be cached.
import type { SurfacePayload } from "../audit/payloads.ts";
import { type Cap, measure } from "../base/cap.ts";
import { HOOK_BUDGET_MS, startDeadline } from "../base/deadline.ts";
import { asRefusal, type SoulError } from "../base/errors.ts";
import type { Runtime } from "../base/runtime.ts";
import { surfaceProfile } from "../identity/profile/surface.ts";
import type { Location } from "../project/location.ts";
import { type Project, salvageProject } from "../project/project.ts";
import { hasStore } from "../project/store_folder.ts";
import { cleanQuotation, wrapQuotation } from "../sanitise/wrapper.ts";
import type { Computed } from "../state/cache.ts";
import { MAX_UNJOURNALED_BYTES } from "../state/writes.ts";
import { composePrimer, type Primer, type PrimerOptions } from "../store/primer.ts";
import { openStore } from "../store/store.ts";
import { loadRulesOrBuiltIn } from "../validate/registry.ts";
import { type Context, toParts } from "./delivery.ts";

/** The parts are the profile with any notice of a fault, then the primer. */
export interface StartContext extends Context {
  readonly event?: { readonly payload: SurfacePayload; readonly log: Location };
}

const NOTICE = "soul cannot use one of this project's files, so this session lacks part of its identity or memory. " +
  "Tell the user. soul status has the details.";

/** The primer in the room that the text before it leaves. Undefined if there is no store. */
export function primerBeside(project: Project, before: string, cap: Cap, options?: PrimerOptions): Primer | undefined {
  if (!hasStore(project.store.folder)) return undefined;
  const room = { ...cap, size: Math.max(0, cap.size - measure(before, cap) - MAX_UNJOURNALED_BYTES) };
  return composePrimer(openStore(project), project.store.primerMaxChars, room, options);
}

/** The value is null when there is nothing to say and nothing to log. A fault in one part does not cost the other. */
export async function prepareStart(
  runtime: Runtime,
  cap: Cap,
  onFault: (error: unknown) => void,
): Promise<Computed<StartContext | null>> {
  const deadline = startDeadline(HOOK_BUDGET_MS);
  const { project, fault: settingsFault } = salvageProject(runtime);
  const { rules, fault: rulesFault } = await loadRulesOrBuiltIn(project, deadline);
  const faults = [settingsFault, rulesFault].filter((fault) => fault !== undefined);
  const attempt = <T>(work: () => T): T | undefined => {
    try {
      return work();
    } catch (error) {
      const refusal: SoulError | undefined = asRefusal(error);
      if (!refusal) throw error;
      faults.push(refusal);
    }
  };
  const describeFaults = (): string[] =>
    faults.length === 0 ? [] : [`${NOTICE}\n${wrapQuotation(faults.map(({ message }) => message))}`];

  // The broken file may be the one that turns the profile off, makes it strict, or has a rule that it fails.
  const profile = faults.length === 0 ? attempt(() => surfaceProfile(project, rules, cap)) : undefined;
  const opening = (): string => [...describeFaults(), profile?.text].filter(Boolean).join("\n\n");
  const inputs = [project.profile.file, ...project.rules.files, project.store.folder].map(({ path }) => path);
  const primer = attempt(() =>
    primerBeside(project, opening(), cap, { deadline, touched: (path) => inputs.push(path) })
  );
  const texts = [measure(opening(), cap) <= cap.size ? opening() : profile?.text ?? "", primer?.text ?? ""];

  faults.forEach(onFault);
  const event = profile?.payload && { payload: profile.payload, log: project.auditLog };
  const warning = faults.map(({ message }) => `soul: ${cleanQuotation(message)}`).join("\n") || undefined;
  return {
    value: event || texts.some(Boolean) ? { parts: await toParts(texts), warning, event } : null,
    inputs: faults.length === 0 && !deadline.hasPassed() ? inputs : undefined,
  };
}
