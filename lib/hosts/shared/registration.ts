// Our entries in a host's hooks file. All three hosts nest them as hooks.<Event>[].hooks[].
import type { Node } from "jsonc-parser";
import { join, resolve } from "node:path";
import type { Runtime } from "../../base/runtime.ts";
import { locateInRoot, type Location } from "../../project/location.ts";
import { HOOK_NAMES, type HookName, type Host, type Scope } from "../host.ts";
import { parseJsonTree, propertyOf } from "./json_edit.ts";
import { addItem, editJson, expectType, isOnlyChild, removePruning } from "./json_entries.ts";

export interface Registered {
  readonly hook: string;
  readonly event: string;
  readonly command: string;
  readonly node: Node;
}

const TIMEOUT_MS = 10_000;
const OUR_COMMAND =
  /^(?:echo `#[^`]*` >\/dev\/null; )?(?:command -v soul >\/dev\/null 2>&1 && )?(?:"(?:[^"]*[\\/])?soul(?:\.exe)?"|(?:[^\s"]*[\\/])?soul(?:\.exe)?) hook ([a-z-]+)(?: --host[ =]\w+)?(?: \|\| true)?$/;

/**
 * Never change these strings: Codex stops running a hook whose command changed until it is reviewed again. They are the
 * same on every platform, since teammates share the file. Without the binary they succeed silently, since Gemini takes
 * a failed hook for a denial.
 */
function hookCommands(hook: HookName, host: Host): { command: string; commandWindows?: string } {
  const call = `soul hook ${hook} --host ${host.name}`;
  const posix = `command -v soul >/dev/null 2>&1 && ${call} || true`;
  const powerShell = `try { ${call} } catch {}; exit 0`;
  if (host.powerShellKey === undefined) return { command: posix };
  if (host.powerShellKey === "commandWindows") return { command: posix, commandWindows: powerShell };
  // Each shell takes the other's half for a comment: sh from the first #, which PowerShell sees escaped, to the backtick.
  return { command: `echo \`# >$null; ${powerShell} #\` >/dev/null; ${posix}` };
}

/** A user-level hook runs in every clone with no trust step of its own, so it never gives a repository's instructions. */
export function hooksFor(scope: Scope): readonly HookName[] {
  return HOOK_NAMES.filter((name) => scope === "project" || name !== "identity");
}

/** A file in the host's folder. A project's may not lead outside it; the user's may, as dotfiles often do. */
export function locateHostFile(host: Host, scope: Scope, name: string, root: string, runtime: Runtime): Location {
  if (scope === "project") return locateInRoot(root, join(host.projectFolder, name), host.title);
  const path = resolve(host.userFolder(runtime), name);
  return { path, shown: path, origin: "--user" };
}

function itemsOf(node: Node | undefined): Node[] {
  return node?.type === "array" ? node.children! : [];
}

/** Our entries, the ones that a person typed with a path to the binary included. */
export function findRegistered(text: string, path: string): Registered[] {
  const root = parseJsonTree(text, path);
  const events = propertyOf(root, "hooks");
  expectType(root, "object", "the whole", text, path);
  expectType(events, "object", '"hooks"', text, path);
  return (events?.children ?? []).flatMap(({ children }) =>
    itemsOf(children![1]).flatMap((group) => itemsOf(propertyOf(group, "hooks"))).flatMap((node) => {
      const command = String(propertyOf(node, "command")?.value);
      const hook = OUR_COMMAND.exec(command)?.[1];
      return hook === undefined ? [] : [{ hook, event: String(children![0].value), command, node }];
    })
  );
}

function removeEntry(text: string, entry: Node): string {
  // A group goes with its last hook, matcher and all.
  return isOnlyChild(text, entry) ? removePruning(text, entry.parent!.parent!.parent!) : removePruning(text, entry);
}

function addEntry(text: string, path: string, host: Host, hook: HookName): string {
  const { event, matcher } = host.registrations[hook];
  const handler = { type: "command", ...hookCommands(hook, host), timeout: TIMEOUT_MS / host.timeoutUnitMs };
  return addItem(text, path, ["hooks", event], { matcher, hooks: [handler] });
}

/**
 * The file with exactly one entry for each of `wanted` and none of our others. Entries that are already right keep
 * their place, because Codex remembers its approval by position. Returns undefined if nothing at all is left.
 */
export function registerHooks(
  source: string,
  path: string,
  host: Host,
  wanted: readonly HookName[],
): string | undefined {
  const isRight = ({ hook, event, command }: Registered): boolean =>
    wanted.some((name) => name === hook && host.registrations[name].event === event) && command.includes(host.name);
  const settle = (text: string): string => {
    const entries = findRegistered(text, path);
    const spare = entries.find((entry) =>
      entry !== entries.find((first) => first.hook === entry.hook && isRight(first))
    );
    const missing = wanted.find((name) => !entries.some(({ hook }) => hook === name));
    return spare ? settle(removeEntry(text, spare.node)) : missing ? settle(addEntry(text, path, host, missing)) : text;
  };
  return editJson(source, settle);
}
