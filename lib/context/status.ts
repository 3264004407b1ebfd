// What session start would give the model, and why not, for `soul status`.
import { readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Cap } from "../base/cap.ts";
import { countChars } from "../base/cut.ts";
import { HOOK_BUDGET_MS, startDeadline } from "../base/deadline.ts";
import { SoulError } from "../base/errors.ts";
import { readVariable, type Runtime } from "../base/runtime.ts";
import { ownSources, surfacePrompt } from "../identity/instructions.ts";
import { type SurfacedProfile, surfaceProfile } from "../identity/profile/surface.ts";
import { BUILT_IN, readPrompt } from "../identity/prompt.ts";
import type { Location } from "../project/location.ts";
import { DEFAULT_ORIGIN, type Project } from "../project/project.ts";
import { entryExists, OWN_SETTINGS } from "../project/root.ts";
import type { Finding } from "../rules/finding.ts";
import { loadRules } from "../validate/registry.ts";
import { primerBeside } from "./start.ts";

export interface Surface {
  readonly path: string;
  readonly origin: string;
  readonly loaded: boolean;
  /** Why it is not loaded. */
  readonly reason?: string;
  readonly chars: number;
  readonly cut: readonly string[];
  readonly taken_out: readonly string[];
  readonly findings: readonly Finding[];
}

export type Surfaces = Readonly<Record<"profile" | "primer" | "identity" | "guardrails", Surface>>;
type Place = Pick<Location, "shown" | "origin">;

const SILENCED = "LOA_L7_SURFACED=1 silences session start";

function unloaded({ shown, origin }: Place, reason: string, findings: readonly Finding[] = []): Surface {
  return { path: shown, origin, loaded: false, reason, chars: 0, cut: [], taken_out: [], findings };
}

function loaded({ shown, origin }: Place, sent: Pick<SurfacedProfile, "text" | "cut" | "signals">): Surface {
  return {
    path: shown,
    origin,
    loaded: true,
    chars: countChars(sent.text),
    cut: sent.cut,
    taken_out: sent.signals,
    findings: [],
  };
}

function reasonOf(error: unknown): string {
  if (error instanceof SoulError) return error.message;
  throw error;
}

/** A file that was probably meant: the same name in other letter case, or with another extension. */
function hintAtNamesake(path: string): string {
  const stem = (name: string): string => name.toLowerCase().replace(/\.(?:ya?ml|md|markdown)?(?:\.txt)?$/, "");
  const names = entryExists(dirname(path)) ? readdirSync(dirname(path)) : [];
  const namesake = names.find((name) => name !== basename(path) && stem(name) === stem(basename(path)));
  return namesake ? `; there is a ${namesake}, but the name has to be ${basename(path)}` : "";
}

function explain({ outcome }: SurfacedProfile, { profile, root, settingsFiles }: Project): string | undefined {
  if (outcome === "disabled") {
    const hint = settingsFiles.includes(OWN_SETTINGS) ? "" : hintAtNamesake(join(root, OWN_SETTINGS));
    return `disabled by ${profile.enabled.origin}: set soul_identity_doc.enabled to true in ${OWN_SETTINGS}${hint}`;
  }
  if (outcome === "file-missing") return `the file is missing${hintAtNamesake(profile.file.path)}`;
  if (outcome === "empty") return "the file is empty";
  if (outcome === "schema-refused") return `it has errors, and ${profile.mode.origin} is strict`;
}

async function describeProfile(project: Project, cap: Cap, runtime: Runtime): Promise<Surface & { text?: string }> {
  const { file } = project.profile;
  if (readVariable(runtime, "LOA_L7_SURFACED") === "1") {
    return unloaded(file, SILENCED);
  }
  if (file.path === project.guardrails?.path) return unloaded(file, "that file is the guardrails");
  try {
    const surfaced = surfaceProfile(
      project,
      await loadRules(project, { deadline: startDeadline(HOOK_BUDGET_MS) }),
      cap,
    );
    const reason = explain(surfaced, project);
    return reason
      ? unloaded(file, reason, surfaced.errors)
      : { ...loaded(file, surfaced), findings: surfaced.errors, text: surfaced.text };
  } catch (error) {
    return unloaded(file, reasonOf(error));
  }
}

function describePrimer(project: Project, profile: string, cap: Cap, runtime: Runtime): Surface {
  const { folder, primerMaxChars } = project.store;
  if (readVariable(runtime, "LOA_L7_SURFACED") === "1") return unloaded(folder, SILENCED);
  try {
    const primer = primerBeside(project, profile, cap);
    if (primer?.text) return loaded(folder, { ...primer, signals: [] });
    return unloaded(
      folder,
      !primer
        ? "there is no store"
        : primerMaxChars === 0
        ? "store.primer_max_chars is 0"
        : "the profile leaves no room",
    );
  } catch (error) {
    return unloaded(folder, reasonOf(error));
  }
}

function describePrompt(project: Project, cap: Cap): Pick<Surfaces, "identity" | "guardrails"> {
  const { identity, guardrails = { shown: BUILT_IN, origin: DEFAULT_ORIGIN } } = project;
  const neither = (reason: string) => ({
    identity: unloaded(identity, reason),
    guardrails: unloaded(guardrails, reason),
  });
  if (!project.hasOwnContext) return neither(`context is not set in ${OWN_SETTINGS}`);
  try {
    const { sections } = surfacePrompt(readPrompt(project, ownSources(project)), cap);
    return { identity: loaded(identity, sections[1]), guardrails: loaded(guardrails, sections[0]) };
  } catch (error) {
    return neither(reasonOf(error));
  }
}

export async function describeSurfaces(project: Project, cap: Cap, runtime: Runtime): Promise<Surfaces> {
  const { text, ...profile } = await describeProfile(project, cap, runtime);
  return { profile, primer: describePrimer(project, text ?? "", cap, runtime), ...describePrompt(project, cap) };
}
