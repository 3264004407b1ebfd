import { readdirSync } from "node:fs";
import { basename, dirname } from "node:path";
import { type Cap, NO_CAP } from "../context/cap.ts";
import { countChars } from "../context/cut.ts";
import { listTitles } from "../context/fit.ts";
import { type SurfacedProfile, surfaceProfile } from "../context/profile.ts";
import type { Finding } from "../document/finding.ts";
import { HOSTS } from "../hosts/hosts.ts";
import { describeObstacles, readHooksFiles } from "../hosts/installed.ts";
import { SoulError } from "../project/errors.ts";
import { printable } from "../project/printable.ts";
import { openProject, type Project } from "../project/project.ts";
import { entryExists, OWN_SETTINGS } from "../project/root.ts";
import { readVariable, type Runtime } from "../project/runtime.ts";
import { formatFindings } from "../report/text.ts";
import { defineOperation } from "./operation.ts";

/** One thing that session start may give the model. */
interface Surface {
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

const UNLOADED = { loaded: false, chars: 0, cut: [], taken_out: [], findings: [] };

/** A file that was probably meant: the same name in other letter case, or with another extension. */
function hintAtNamesake(path: string): string {
  const stem = (name: string): string => name.toLowerCase().replace(/\.(?:ya?ml|md|markdown)?(?:\.txt)?$/, "");
  const names = entryExists(dirname(path)) ? readdirSync(dirname(path)) : [];
  const namesake = names.find((name) => name !== basename(path) && stem(name) === stem(basename(path)));
  return namesake ? `; there is a ${namesake}, but the name has to be ${basename(path)}` : "";
}

function explain({ outcome }: SurfacedProfile, { profile, root, settingsFiles }: Project): string | undefined {
  if (outcome === "disabled") {
    const hint = settingsFiles.includes(OWN_SETTINGS) ? "" : hintAtNamesake(`${root}/${OWN_SETTINGS}`);
    return `disabled by ${profile.enabled.origin}: set soul_identity_doc.enabled to true in ${OWN_SETTINGS}${hint}`;
  }
  if (outcome === "file-missing") return `the file is missing${hintAtNamesake(profile.file.path)}`;
  if (outcome === "empty") return "the file is empty";
  if (outcome === "schema-refused") return `it has errors, and ${profile.mode.origin} is strict`;
}

async function describeProfile(project: Project, cap: Cap, runtime: Runtime): Promise<Surface> {
  const place = { path: project.profile.file.shown, origin: project.profile.file.origin };
  if (readVariable(runtime, "LOA_L7_SURFACED") === "1") {
    return { ...place, ...UNLOADED, reason: "LOA_L7_SURFACED=1 silences session start" };
  }
  try {
    const surfaced = await surfaceProfile(project, cap);
    const { text, cut, signals, errors } = surfaced;
    const reason = explain(surfaced, project);
    return { ...place, loaded: !reason, reason, chars: countChars(text), cut, taken_out: signals, findings: errors };
  } catch (error) {
    if (!(error instanceof SoulError)) throw error;
    return { ...place, ...UNLOADED, reason: error.message };
  }
}

function row(label: string, lines: readonly string[]): string[] {
  return lines.map((line, index) => `${(index === 0 ? label : "").padEnd(13)}${line}`);
}

function describeSurface({ path, origin, reason, chars, cut, taken_out }: Surface): string[] {
  return [
    `${path}, chosen by ${origin}`,
    reason ? `not loaded: ${reason}` : `loaded: ${chars} characters in all`,
    ...cut.length > 0 ? [`cut from: ${listTitles(cut)}`] : [],
    ...taken_out.length > 0 ? [`taken out: ${taken_out.join(", ")}`] : [],
  ].map(printable);
}

export const status = defineOperation({
  name: "status",
  summary: "Show what the next session gets, from where, what is cut, and why anything is not loaded",
  example: "soul status",
  effect: "read",
  input: {},
  async run(_input, call) {
    const project = openProject(call);
    const { root, profile } = project;
    const whole = await describeProfile(project, NO_CAP, call);
    const hosts = await Promise.all(HOSTS.map(async (host) => {
      const { chars, cut } = await describeProfile(project, host.cap, call);
      const files = readHooksFiles(host, root, call);
      const cap = `${host.cap.size} ${host.cap.unit}`;
      return { host: host.name, title: host.title, files, cap, cut_by_cap: chars === whole.chars ? [] : cut };
    }));
    return {
      root,
      settings: project.settingsFiles,
      profile: { ...whole, mode: profile.mode, max_chars: profile.maxChars },
      hosts,
      audit_log: project.auditLog.shown,
      warnings: describeObstacles(hosts.flatMap(({ files }) => files), call),
    };
  },
  text({ root, settings, profile, hosts, audit_log, warnings }, _input, paint) {
    const { mode, max_chars } = profile;
    return [
      ...row("Root", [printable(root)]),
      ...row("Settings", [settings.join(", ") || "none: run soul init"]),
      ...row("Profile", [
        ...describeSurface(profile),
        `mode: ${mode.value}, by ${mode.origin}`,
        `limit: ${max_chars.value} characters of body, by ${max_chars.origin}`,
        ...formatFindings(profile.findings, paint, mode.value === "warn"),
      ]),
      ...hosts.flatMap(({ host, title, files, cap, cut_by_cap }) => {
        const found = files.filter(({ hooks, fault }) => fault || hooks.length > 0)
          .map(({ path, hooks, fault }) => fault ?? `${hooks.map(({ hook }) => hook).join(", ")} in ${path}`);
        return row(
          title,
          [
            ...found.length > 0 ? found : [`no hooks: run soul install ${host}`],
            ...cut_by_cap.length > 0 ? [`its cap of ${cap} cuts from: ${listTitles(cut_by_cap)}`] : [],
          ].map(printable),
        );
      }),
      ...row("Audit log", [printable(audit_log)]),
      ...row("Warning", warnings.map(printable)),
    ].join("\n");
  },
});
