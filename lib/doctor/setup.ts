// What is wrong around the store: hooks, state, and the agent's name.
import { resolve } from "node:path";
import { SoulError, unlessRefused } from "../base/errors.ts";
import { MAX_DOCUMENT_BYTES } from "../base/limits.ts";
import { plural } from "../base/printable.ts";
import type { Runtime } from "../base/runtime.ts";
import { decodeText } from "../base/text.ts";
import { openRepository } from "../git/repository.ts";
import { type HooksFile, isExecutable, isOnPath, readHooksFiles } from "../hosts/installed.ts";
import { HOSTS } from "../hosts/registry.ts";
import { hooksFor } from "../hosts/shared/registration.ts";
import { readRequired, showPath } from "../project/location.ts";
import type { Project } from "../project/project.ts";
import { entryExists, OWN_SETTINGS } from "../project/root.ts";
import { hasStore } from "../project/store_folder.ts";
import { quote } from "../rules/subject.ts";
import { intentFile } from "../state/names.ts";
import { describeIgnoredStore } from "../store/checkout.ts";
import { openStore } from "../store/store.ts";
import type { DoctorRuleId } from "../validate/doctor_rules.ts";

export interface SetupFault {
  readonly rule: DoctorRuleId;
  readonly path: string;
  readonly line?: number;
  readonly message: string;
}

const STATED_NAME = /^[ \t*_>-]*name[*_]*:[ \t*_"']*([^\n*_"'(]+)|^You are ((?:\p{Lu}[\p{L}\d'-]* ?){1,5})(?=[,.])/imu;

function* checkHost(
  title: string,
  name: string,
  files: readonly HooksFile[],
  project: Project,
  runtime: Runtime,
): Generator<SetupFault> {
  const registered = files.flatMap(({ path, scope, hooks }) => hooks.map((hook) => ({ ...hook, path, scope })));
  for (const { path, fault, hasLoaHook } of files) {
    if (fault) {
      yield {
        rule: "setup/hooks-broken",
        path,
        message: `${title} cannot take hooks from it (${fault}): mend the file`,
      };
    }
    if (hasLoaHook) {
      yield {
        rule: "setup/hooks-doubled",
        path,
        message: "Loa's own hook is still registered, and must not share the log: remove it",
      };
    }
  }
  const unrunnable = registered.find(({ command }) => {
    const program = /^"([^"]+)"|^(\S*[\\/]\S*)/.exec(command)?.slice(1).find(Boolean);
    return program === undefined
      ? !isOnPath(runtime)
      : !/[$~]/.test(program) && !isExecutable(resolve(project.root, program));
  });
  if (unrunnable) {
    const message = `"${
      quote(unrunnable.command.replace(/^command.*&& | \|\| true$/g, ""))
    }" finds no binary: put soul on PATH, or mend the path`;
    yield { rule: "setup/hooks-broken", path: unrunnable.path, message };
  }
  // Having them for the user as well as the project is how a host that starts in a subfolder gets them.
  const doubled = registered.filter((entry) =>
    registered.find(({ hook, scope }) => hook === entry.hook && scope === entry.scope) !== entry
  );
  for (const { hook, path } of doubled) {
    yield {
      rule: "setup/hooks-doubled",
      path,
      message: `hook ${hook} is registered twice: remove one, or run soul install ${name}`,
    };
  }
  const missing = hooksFor(project.hasOwnContext ? "project" : "user").filter((wanted) =>
    !registered.some(({ hook }) => hook === wanted)
  );
  if (registered.length > 0 && missing.length > 0) {
    yield {
      rule: "setup/hooks-missing",
      path: registered[0].path,
      message: `${title} lacks hook ${missing.join(", ")}: run soul install ${name}`,
    };
  }
}

function* checkName({ name, identity }: Project): Generator<SetupFault> {
  const text = name && unlessRefused(() => decodeText(readRequired(identity, MAX_DOCUMENT_BYTES)));
  const match = text ? STATED_NAME.exec(text) : null;
  const stated = (match?.[1] ?? match?.[2])?.trim();
  // "You are an agent" names nobody.
  if (!name || !stated || (match![2] && !/^\p{Lu}/u.test(stated))) return;
  if (
    stated.toLowerCase().includes(name.value.toLowerCase()) || name.value.toLowerCase().startsWith(stated.toLowerCase())
  ) return;
  const message = `the identity says "${quote(stated)}", but ${name.origin} says "${
    quote(name.value)
  }": change one of them`;
  yield { rule: "setup/name", path: identity.shown, line: text!.slice(0, match!.index).split("\n").length, message };
}

function* checkGit({ root, stateFolder }: Project, runtime: Runtime): Generator<SetupFault> {
  let listed: string | undefined;
  try {
    const repository = openRepository(root, runtime);
    listed = repository?.run(["ls-files", "-z", "--", stateFolder]);
    if (repository && listed === undefined) throw new SoulError("input", "git is not on PATH");
  } catch (error) {
    if (!(error instanceof SoulError)) throw error;
    yield { rule: "setup/git", path: ".git", message: `nothing was checked against the code: ${error.reason}` };
  }
  const tracked = (listed ?? "").split("\0").filter((path) => /(?:^|\/)\.run\/soul-/.test(path));
  if (tracked.length === 0) return;
  const message = `git tracks ${plural(tracked.length, "file")} of soul's state: run git rm -r --cached '.run/soul-*'`;
  yield { rule: "setup/tracked-state", path: tracked[0].slice(tracked[0].lastIndexOf(".run/")), message };
}

export function* checkSetup(project: Project, runtime: Runtime): Generator<SetupFault> {
  const { root } = project;
  const byHost = HOSTS.map((host) => ({ host, files: readHooksFiles(host, root, runtime) }));
  for (const { host, files } of byHost) yield* checkHost(host.title, host.name, files, project, runtime);
  if (!byHost.some(({ files }) => files.some(({ hooks }) => hooks.length > 0))) {
    yield {
      rule: "setup/hooks-missing",
      path: project.settingsFiles[0] ?? OWN_SETTINGS,
      message: "no host has soul's hooks: run soul install",
    };
  }

  yield* checkGit(project, runtime);
  const store = openStore(project);
  const ignored = hasStore(project.store.folder) && describeIgnoredStore(store, runtime);
  if (ignored) yield { rule: "setup/ignored-store", path: store.shown, message: ignored };
  if (entryExists(intentFile(root))) {
    yield {
      rule: "setup/interrupted",
      path: showPath(root, intentFile(root)),
      message: "an approved change is half applied: run soul curate to finish or undo it",
    };
  }
  yield* checkName(project);
}
