// Our entries in a host's hooks file. Claude Code, Codex and Gemini CLI all nest them as hooks.<Event>[].hooks[].
import type { Node } from "jsonc-parser";
import { HOOK_EVENTS, type HookEvent, type HookName } from "../host.ts";
import type { InstalledHook } from "../installer.ts";
import { parseJsonTree, propertyOf } from "./json_edit.ts";
import { addItem, editJson, expectType, isOnlyChild, removePruning } from "./json_entries.ts";

/** How one host wants its entries written. */
export interface HookStyle {
  readonly host: string;
  readonly events: Readonly<Record<HookEvent["kind"], string>>;
  /** A pattern that matches the names of the host's tools that write files. */
  readonly writeTools: string;
  /** The key whose command the host gives to PowerShell on Windows. Absent if the host uses Git Bash there. */
  readonly powerShellKey?: "command" | "commandWindows";
  /** Milliseconds in one unit of a hook's `timeout`. */
  readonly timeoutUnitMs: number;
}

export interface Registered extends InstalledHook {
  readonly node: Node;
}

const TIMEOUT_MS = 10_000;
const OUR_COMMAND =
  /^(?:echo `#[^`]*` >\/dev\/null; )?(?:command -v soul >\/dev\/null 2>&1 && )?(?:"((?:[^"]*[\\/])?soul(?:\.exe)?)"|((?:[^\s"]*[\\/])?soul(?:\.exe)?)) hook ([a-z-]+)(?: --host[ =]\w+)?(?: \|\| true)?$/;

/**
 * Never change these strings: Codex stops running a hook whose command changed until it is reviewed again. They are the
 * same on every platform, since teammates share the file. Without the binary they succeed silently, since Gemini takes
 * a failed hook for a denial.
 */
function hookCommands(hook: HookName, style: HookStyle): { command: string; commandWindows?: string } {
  const call = `soul hook ${hook} --host ${style.host}`;
  const posix = `command -v soul >/dev/null 2>&1 && ${call} || true`;
  const powerShell = `try { ${call} } catch {}; exit 0`;
  if (style.powerShellKey === undefined) return { command: posix };
  if (style.powerShellKey === "commandWindows") return { command: posix, commandWindows: powerShell };
  // One command serves both shells, because each sees the other's half as a comment. For sh, the comment runs from the
  // first # to the closing backtick. PowerShell sees that # as escaped, and starts its comment at the second.
  return { command: `echo \`# >$null; ${powerShell} #\` >/dev/null; ${posix}` };
}

function itemsOf(node: Node | undefined): Node[] {
  return node?.type === "array" ? node.children! : [];
}

/** Finds our entries, including those that a person wrote with a path to the binary. */
export function findRegistered(text: string, path: string): Registered[] {
  const root = parseJsonTree(text, path);
  const events = propertyOf(root, "hooks");
  expectType(root, "object", "the top level", text, path);
  expectType(events, "object", '"hooks"', text, path);
  return (events?.children ?? []).flatMap(({ children }) =>
    itemsOf(children![1]).flatMap((group) => itemsOf(propertyOf(group, "hooks"))).flatMap((node) => {
      const command = String(propertyOf(node, "command")?.value);
      const [, quoted, bare, hook] = OUR_COMMAND.exec(command) ?? [];
      const program = quoted ?? bare;
      return hook === undefined ? [] : [{ hook, event: String(children![0].value), command, program, node }];
    })
  );
}

function removeEntry(text: string, entry: Node): string {
  // Removing the last hook of a group also removes the group and its matcher.
  return isOnlyChild(text, entry) ? removePruning(text, entry.parent!.parent!.parent!) : removePruning(text, entry);
}

function addEntry(text: string, path: string, style: HookStyle, hook: HookName): string {
  const event = style.events[HOOK_EVENTS[hook]];
  const matcher = HOOK_EVENTS[hook] === "write" ? style.writeTools : undefined;
  const handler = { type: "command", ...hookCommands(hook, style), timeout: TIMEOUT_MS / style.timeoutUnitMs };
  return addItem(text, path, ["hooks", event], { matcher, hooks: [handler] });
}

/**
 * The file with exactly one entry for each of `wanted` and none of our others. Entries that are already right keep
 * their place, because Codex remembers its approval by position. Returns undefined if nothing at all is left.
 */
export function registerHooks(
  source: string,
  path: string,
  style: HookStyle,
  wanted: readonly HookName[],
): string | undefined {
  const isRight = ({ hook, event, command }: Registered): boolean =>
    wanted.some((name) => name === hook && style.events[HOOK_EVENTS[name]] === event) && command.includes(style.host);
  const reconcile = (text: string): string => {
    const entries = findRegistered(text, path);
    const unwanted = entries.find((entry) =>
      entry !== entries.find((first) => first.hook === entry.hook && isRight(first))
    );
    const missing = wanted.find((name) => !entries.some(({ hook }) => hook === name));
    return unwanted
      ? reconcile(removeEntry(text, unwanted.node))
      : missing
      ? reconcile(addEntry(text, path, style, missing))
      : text;
  };
  return editJson(source, reconcile);
}
