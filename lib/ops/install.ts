import { printable } from "../base/printable.ts";
import { choice, list } from "../base/schema.ts";
import type { Scope } from "../hosts/host.ts";
import { describeObstacles, readHooksFiles } from "../hosts/installed.ts";
import { findHost, HOST_NAMES } from "../hosts/registry.ts";
import { extraEditors, type FileEditor } from "../hosts/shared/extras.ts";
import { hooksFor, locateHostFile, registerHooks } from "../hosts/shared/registration.ts";
import { findRoot } from "../project/root.ts";
import { applyEdit, planEdit, type SettingsEdit } from "../write/host_settings.ts";
import { type Call, defineOperation, type InputOf, optional, toggle } from "./operation.ts";

const input = {
  hosts: optional(list(choice(HOST_NAMES)), "HOST", `Any of ${HOST_NAMES.join(", ")}. Default: all of them`),
  user: toggle("Edit your own settings, for every project, in place of this project's"),
  mcp: toggle("Also register the MCP server"),
  dry_run: toggle("Say what would change, and change nothing"),
};

export interface Installation {
  readonly dry_run: boolean;
  readonly hosts: readonly {
    readonly host: string;
    readonly title: string;
    readonly files: readonly { readonly path: string; readonly action: SettingsEdit["action"] }[];
    readonly trust_step?: string;
  }[];
  readonly warnings: readonly string[];
}

const NO_SETTINGS = "This project has no settings file, so the hooks have nothing to surface yet: run soul init.";

function editHosts(
  { hosts = [], user, mcp = false, dry_run = false }: InputOf<typeof input>,
  call: Call,
  add: boolean,
): Installation {
  const { root, settingsFiles } = findRoot(call.cwd);
  const scope: Scope = user ? "user" : "project";
  const chosen = [...new Set(hosts.length > 0 ? hosts : HOST_NAMES)].map(findHost);
  // Every file is parsed before any is written, so that a refusal leaves all of them as they were.
  const plans = chosen.map((host) => {
    const editors: FileEditor[] = [
      { file: host.hooksFile, edit: (text, path) => registerHooks(text, path, host, add ? hooksFor(scope) : []) },
      ...extraEditors(host, { isInstalled: add, hasMcp: mcp }, scope, call),
    ];
    const edits = [...new Set(editors.map(({ file }) => file))].map((file) => {
      const location = locateHostFile(host, scope, file, root, call);
      const own = editors.filter((editor) => editor.file === file);
      return planEdit(
        location,
        (start) => own.reduce<string | undefined>((text, { edit }) => edit(text ?? "", location.shown), start),
        own.find(({ mode }) => mode)?.mode,
      );
    });
    return { host, edits: edits.filter(({ action }, index) => index === 0 || action !== "none") };
  });
  if (!dry_run) plans.flatMap(({ edits }) => edits).forEach(applyEdit);
  const obstacles = describeObstacles(chosen.flatMap((host) => readHooksFiles(host, root, call)), call);
  return {
    dry_run,
    hosts: plans.map(({ host, edits }) => ({
      host: host.name,
      title: host.title,
      files: edits.map(({ location, action }) => ({ path: location.shown, action })),
      trust_step: add ? host.trustStep[scope] : undefined,
    })),
    warnings: add ? [...obstacles, ...!user && !dry_run && settingsFiles.length === 0 ? [NO_SETTINGS] : []] : [],
  };
}

export function describeInstallation({ dry_run, hosts, warnings }: Installation): string {
  const describe = (action: SettingsEdit["action"]): string =>
    action === "none" ? "nothing to change in" : dry_run ? `would ${action}` : `${action}d`;
  return [
    ...hosts.flatMap(({ title, files, trust_step }) => [
      title,
      ...files.map(({ path, action }) => `  ${describe(action)} ${printable(path)}`),
      ...trust_step ? [`  Trust step: ${trust_step}`] : [],
    ]),
    ...warnings.map((warning) => `Warning: ${printable(warning)}`),
  ].join("\n");
}

export const install = defineOperation({
  name: "install",
  summary: "Register soul's hooks and /soul-journal with Claude Code, Codex and Gemini CLI",
  example: "soul install claude codex",
  effect: "operator",
  input,
  positionals: ["hosts"],
  run: (given, call) => editHosts(given, call, true),
  text: describeInstallation,
});

export const uninstall = defineOperation({
  effect: "operator",
  input: { hosts: input.hosts, user: input.user, dry_run: input.dry_run },
  positionals: ["hosts"],
  text: describeInstallation,
  name: "uninstall",
  summary: "Remove all that install added, and leave everything else as it was",
  example: "soul uninstall gemini --dry-run",
  run: (given, call) => editHosts(given, call, false),
});
