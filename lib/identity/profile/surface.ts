// Decides what session start does with the profile, and writes nothing. The hook prints and logs the result, and
// `status` explains it.
import * as v from "valibot";
import { MAX_PATH_CHARS, type SurfacePayload } from "../../audit/payloads.ts";
import type { Cap } from "../../base/cap.ts";
import { type Finding, isError } from "../../base/finding.ts";
import { MAX_SURFACED_BYTES } from "../../base/limits.ts";
import { readOpening } from "../../project/location.ts";
import type { Project } from "../../project/project.ts";
import type { Mode } from "../../project/settings_schema.ts";
import { type ActiveRule, type Checked, checkSubject } from "../../rules/engine.ts";
import type { Subject } from "../../rules/rule.ts";
import { createSubject } from "../../rules/subject.ts";
import { profileSubject } from "./front_matter_schema.ts";
import { type Loaded, loadProfile } from "./load.ts";
import { profileTooLong } from "./rules.ts";
import { missingSections, readFrontMatter } from "./shape.ts";
import { describeWarnings, prescriptiveSections } from "./warnings.ts";

export interface SurfacedProfile extends Loaded {
  readonly outcome: SurfacePayload["outcome"] | "empty" | "unfilled";
  readonly errors: readonly Finding[];
  /** For the audit log. Absent for a disabled, missing, empty or unfilled profile, which logs nothing. */
  readonly payload?: SurfacePayload;
}

/** The only rule for a profile that was read in part. The others would report false missing sections. */
const TOO_LONG: ActiveRule = { rule: profileTooLong, level: "error" };
const NOTHING = { text: "", cut: [], signals: [], bodyChars: 0, errors: [] };

/** Runs only the rules that can fail a profile, and those whose findings belong in its audit event. */
export function checkForSurface(subject: Subject, rules: readonly ActiveRule[]): Checked {
  const needed = rules.flatMap(({ rule, level }): ActiveRule[] => {
    if (level === "error") return [{ rule, level }];
    return rule.kind === "prescriptive" && rule.severity === "error" ? [{ rule, level: "off" }] : [];
  });
  return checkSubject(subject, needed);
}

/** The `soul.surface` payload, in Loa's key order. `checked` is absent if the file is missing. */
export function describeSurface(
  path: string,
  mode: Mode,
  outcome: SurfacePayload["outcome"],
  checked?: Checked & { readonly subject: Subject },
): SurfacePayload {
  const values = checked?.subject.derive(readFrontMatter).values;
  const version = String(values?.schema_version).trim();
  return {
    file_path: path.slice(-MAX_PATH_CHARS).toWellFormed(),
    schema_version: /^\d{1,7}\.\d{1,8}$/.test(version) ? version : "1.0",
    schema_mode: mode,
    identity_for: v.parse(v.fallback(profileSubject, "this-repo"), values?.identity_for),
    outcome,
    body_byte_size: checked?.subject.byteSize ?? 0,
    missing_required_sections: checked?.subject.derive(missingSections) ?? [],
    prescriptive_section_hits: checked ? prescriptiveSections([...checked.findings, ...checked.silenced]) : [],
  };
}

/** Throws if the profile lies outside the root, is not a regular file, or is over the size limit. */
export function surfaceProfile(project: Project, rules: readonly ActiveRule[], cap: Cap): SurfacedProfile {
  const { enabled, file, mode, maxChars } = project.profile;
  if (!enabled.value) return { ...NOTHING, outcome: "disabled" };
  const opening = readOpening(file, MAX_SURFACED_BYTES);
  if (!opening) return { ...NOTHING, outcome: "file-missing" };
  const subject = { ...createSubject(opening.bytes, file.shown, "profile", project), byteSize: opening.size };
  if (subject.document.text.trim() === "") return { ...NOTHING, outcome: "empty" };

  const isWhole = opening.bytes.length === opening.size;
  const checked = { ...checkForSurface(subject, isWhole ? rules : [TOO_LONG]), subject };
  const errors = checked.findings.filter(isError);
  if (errors.length > 0 && mode.value === "strict") {
    const outcome = "schema-refused";
    return { ...NOTHING, outcome, errors, payload: describeSurface(file.shown, mode.value, outcome, checked) };
  }
  const warnings = describeWarnings(subject, errors);
  const loaded = loadProfile(subject.document, { path: file.shown, maxChars: maxChars.value, cap, warnings });
  if (loaded.text === "") return { ...NOTHING, outcome: "unfilled" };
  const outcome = errors.length > 0 ? "schema-warning" : "surfaced";
  const payload: SurfacePayload = {
    ...describeSurface(file.shown, mode.value, outcome, checked),
    surface_byte_size: Buffer.byteLength(loaded.text),
    truncated: loaded.cut.length > 0,
    sanitization_signals: [...loaded.signals],
  };
  return { ...loaded, outcome, errors, payload };
}
