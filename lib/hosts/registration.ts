// Our entries in a host's hooks file. All three hosts nest them as hooks.<Event>[].hooks[].
import type { Node } from "jsonc-parser";
import { join } from "node:path";
import { indexLines } from "../document/positions.ts";
import { SoulError } from "../project/errors.ts";
import { locateInRoot, type Location } from "../project/location.ts";
import type { Runtime } from "../project/runtime.ts";
import { HOOK_NAMES, type HookName, type Host, type Scope } from "./host.ts";
import { appendChild, parseJsonTree, propertyOf, removeChild } from "./json_edit.ts";

export interface Registered {
  readonly hook: string;
  readonly event: string;
  readonly command: string;
  readonly node: Node;
}

const TIMEOUT_MS = 10_000;
const OUR_COMMAND =
  /^(?:command -v soul >\/dev\/null 2>&1 && )?(?:"(?:[^"]*[\\/])?soul(?:\.exe)?"|(?:[^\s"]*[\\/])?soul(?:\.exe)?) hook ([a-z-]+)(?: --host[ =]\w+)?(?: \|\| true)?$/;

/**
 * Never change this string: Codex stops running a hook whose command changed until it is reviewed again. Without the
 * binary it succeeds silently, since Gemini takes a failed hook for a denial.
 */
export function hookCommand(hook: HookName, host: Host): string {
  return `command -v soul >/dev/null 2>&1 && soul hook ${hook} --host ${host.name} || true`;
}

/** A user-level hook runs in every clone with no trust step of its own, so it never gives a repository's instructions. */
export function hooksFor(scope: Scope): readonly HookName[] {
  return HOOK_NAMES.filter((name) => scope === "project" || name !== "identity");
}

/** A file in the host's folder. A project's may not lead outside it; the user's may, as dotfiles often do. */
export function locateHostFile(host: Host, scope: Scope, name: string, root: string, runtime: Runtime): Location {
  if (scope === "project") return locateInRoot(root, join(host.projectFolder, name), host.title);
  const path = join(host.userFolder(runtime), name);
  return { path, shown: path, origin: "--user" };
}

function expectType(node: Node | undefined, type: "object" | "array", name: string, text: string, path: string): void {
  if (node === undefined || node.type === type) return;
  const line = indexLines(text).lineAt(node.offset);
  throw new SoulError("input", `${name} is not a JSON ${type}, so the file was left as it is`, { path, line });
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

/** Removes an entry, and each container above it that held nothing else, not even a comment. */
function removeEntry(text: string, entry: Node): string {
  const holdsOnly = (parent: Node, child: Node): boolean => {
    const around = text.slice(parent.offset + 1, child.offset) +
      text.slice(child.offset + child.length, parent.offset + parent.length - 1);
    return /^[\s,]*$/.test(around);
  };
  if (!holdsOnly(entry.parent!, entry)) return removeChild(text, entry);
  const group = entry.parent!.parent!.parent!;
  const event = group.parent!;
  if (!holdsOnly(event, group)) return removeChild(text, group);
  const events = event.parent!.parent!;
  return removeChild(text, holdsOnly(events, event.parent!) ? events : event);
}

function addEntry(text: string, path: string, host: Host, hook: HookName): string {
  const { event, matcher } = host.registrations[hook];
  const handler = { type: "command", command: hookCommand(hook, host), timeout: TIMEOUT_MS / host.timeoutUnitMs };
  const group = { matcher, hooks: [handler] };
  const root = parseJsonTree(text, path);
  const events = propertyOf(root, "hooks");
  const groups = propertyOf(events, event);
  expectType(groups, "array", `"hooks.${event}"`, text, path);
  if (groups) return appendChild(text, groups, group);
  return events ? appendChild(text, events, [group], event) : appendChild(text, root, { [event]: [group] }, "hooks");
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
  let text = source.trim() === "" ? "{}\n" : source;
  const isRight = ({ hook, event, command }: Registered): boolean =>
    wanted.some((name) => name === hook && host.registrations[name].event === event) && command.includes(host.name);
  for (;;) {
    const entries = findRegistered(text, path);
    const spare = entries.find((entry) =>
      entry !== entries.find((first) => first.hook === entry.hook && isRight(first))
    );
    const missing = wanted.find((name) => !entries.some(({ hook }) => hook === name));
    if (spare) text = removeEntry(text, spare.node);
    else if (missing) text = addEntry(text, path, host, missing);
    else return /^\s*\{\s*\}\s*$/.test(text) ? undefined : text;
  }
}
