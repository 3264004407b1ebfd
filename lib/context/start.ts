// What session start gives a session. The hook sends this result, and `soul status` describes it.
import type { SurfacePayload } from "../audit/payloads.ts";
import { auditLogOf } from "../audit/target.ts";
import { type Cap, measure } from "../base/cap.ts";
import { HOOK_BUDGET_MS, startDeadline } from "../base/deadline.ts";
import { catchUserError, SoulError } from "../base/errors.ts";
import type { Runtime } from "../base/runtime.ts";
import { type SurfacedProfile, surfaceProfile } from "../identity/profile/surface.ts";
import type { Location } from "../project/location.ts";
import { type Project, salvageProject, storePlacesOf, usesStore } from "../project/project.ts";
import { cleanQuotation, wrapQuotation } from "../sanitise/wrapper.ts";
import type { Computed } from "../state/cache.ts";
import { MAX_UNJOURNALED_BYTES } from "../state/writes.ts";
import { composePrimer, composeShortPrimer, type Primer } from "../store/primer/primer.ts";
import { readPrimerSources } from "../store/primer/sources.ts";
import { openStore } from "../store/store.ts";
import { loadRulesOrBuiltIn } from "../validate/registry.ts";
import { type ContextPart, toParts } from "./delivery.ts";

export interface Start {
  readonly project: Project;
  /** Each is an error if its files cannot be used. */
  readonly profile: SurfacedProfile | SoulError;
  /** Undefined if there is no store. */
  readonly primer?: Primer | SoulError;
  /** What is broken, as one safe line each. */
  readonly faults: readonly string[];
  /** The profile with any notice of a fault, then the primer. */
  readonly texts: readonly [opening: string, primer: string];
  /** The files and folders that it was made from. Absent if it is incomplete, and so should not be cached. */
  readonly inputs?: readonly string[];
}

export interface SurfaceEvent {
  readonly payload: SurfacePayload;
  readonly log: Location;
}

/** What the hook needs of a `Start`, as plain data that can be cached. */
export interface StartContext extends Pick<Start, "faults"> {
  /** None if there is nothing to say and nothing to log. */
  readonly parts: readonly ContextPart[];
  /** The names of the documents that the primer gives in full. */
  readonly inFull?: readonly string[];
  readonly event?: SurfaceEvent;
}

const MIN_PRIMER_SHARE = 1 / 4;
const NOTICE = "soul cannot use one of this project's files, so this session lacks part of its identity or memory. " +
  "Tell the user. soul status has the details.";

const textOf = (part?: { readonly text: string } | SoulError): string => part && "text" in part ? part.text : "";

function listFaults(results: readonly unknown[]): string[] {
  return [...new Set(results)].filter((result) => result instanceof SoulError).map(({ message }) =>
    cleanQuotation(message)
  );
}

function withNotice(faults: readonly string[], profile: string, cap: Cap): string {
  const noticed = [faults.length > 0 && `${NOTICE}\n${wrapQuotation(faults)}`, profile].filter(Boolean).join("\n\n");
  return measure(noticed, cap) <= cap.size ? noticed : profile;
}

/** A fault in one part does not cost the other. */
export async function composeStart(runtime: Runtime, cap: Cap): Promise<Start> {
  const deadline = startDeadline(HOOK_BUDGET_MS);
  const { project, fault: settingsFault } = salvageProject(runtime);
  const { rules, fault: rulesFault } = await loadRulesOrBuiltIn(project, deadline);
  // The broken file may be the one that turns the profile off, makes it strict, or has a rule that it fails.
  const surface = (room: Cap): Start["profile"] =>
    settingsFault ?? rulesFault ?? catchUserError(() => surfaceProfile(project, rules, room));
  const less = (size: number): Cap => ({ ...cap, size: Math.max(0, cap.size - size - MAX_UNJOURNALED_BYTES) });
  let profile = surface(cap);

  const inputs = [project.profile.file, ...project.rules.files, project.store.folder, ...project.store.include].map((
    { path },
  ) => path);
  const used = measure(withNotice(listFaults([profile]), textOf(profile), cap), cap);
  const primer = catchUserError(() => {
    if (!usesStore(project)) return undefined;
    const store = openStore(project);
    const sources = readPrimerSources(store, runtime, deadline);
    const room = { ...cap, size: Math.max(less(used).size, Math.ceil(cap.size * MIN_PRIMER_SHARE)) };
    const composed = composePrimer(store, sources, project.store.primerMaxChars, room, deadline);
    for (const input of sources.listInputs()) inputs.push(input);
    return composed;
  });
  // The primer keeps its share of a host's cap, and the profile yields.
  const leftForProfile = less(measure(textOf(primer), cap));
  if (textOf(primer) !== "" && used > leftForProfile.size) profile = surface(leftForProfile);

  const faults = listFaults([profile, primer]);
  const texts = [withNotice(faults, textOf(profile), cap), textOf(primer)] as const;
  return {
    project,
    profile,
    primer,
    faults,
    texts,
    inputs: faults.length > 0 || deadline.hasPassed() ? undefined : inputs,
  };
}

export async function prepareStart(runtime: Runtime, cap: Cap): Promise<Computed<StartContext>> {
  const { project, profile, primer, faults, texts, inputs } = await composeStart(runtime, cap);
  const payload = profile instanceof SoulError ? undefined : profile.payload;
  const event = payload && { payload, log: auditLogOf(project) };
  const parts = event || texts.some(Boolean) ? toParts(texts) : [];
  return { value: { parts, inFull: primer instanceof SoulError ? [] : primer?.inFull, faults, event }, inputs };
}

/** A subagent gets only a short primer. Faults are left to the main agent's start, which has reported them. */
export function prepareSubagentStart(runtime: Runtime, cap: Cap): Computed<StartContext> {
  const deadline = startDeadline(HOOK_BUDGET_MS);
  const { project, fault } = salvageProject(runtime);
  const places = storePlacesOf(project);
  if (!usesStore(project)) return { value: { parts: [], faults: [] }, inputs: fault ? undefined : places };
  const store = openStore(project);
  const sources = readPrimerSources(store, runtime, deadline);
  const { text, inFull } = composeShortPrimer(store, sources, project.store.primerMaxChars, cap, deadline);
  return {
    value: { parts: toParts(["", text]), inFull, faults: [] },
    inputs: fault || deadline.hasPassed() ? undefined : [...places, ...sources.listInputs()],
  };
}
