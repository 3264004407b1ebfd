// This uses `arg` because merely loading node:util's parseArgs adds a third to the run time of an empty binary.
import arg from "arg";
import { resolve } from "node:path";
import { hasCode, messageOf, SoulError } from "./errors.ts";
import { processRuntime, type Runtime } from "./runtime.ts";
import { suggest } from "./suggest.ts";

export type FlagShape = "toggle" | "one" | "many";

export interface ParsedFlags {
  /** Keyed by the flag as typed, dashes included. */
  readonly values: Readonly<Record<string, string | boolean | string[] | undefined>>;
  readonly positionals: readonly string[];
}

const COMMON_FLAGS: Readonly<Record<string, FlagShape>> = { "-C": "one", "--json": "toggle", "--help": "toggle" };
// Text such as "- a list item" starts with a dash but is not a flag. A NUL in front hides the dash from `arg`, and is
// safe to strip afterwards because no real argument can contain a NUL.
const DASHED_TEXT = /^-[^=]*\s/;
const ESCAPE = "\0";

/** Protects text that `arg` would misread. It also splits a multi-line `--flag=value`, which `arg` would cut short. */
function escapeArgument(word: string): string[] {
  const [, flag, value] = /^(--[a-z-]+)=([^]*\n[^]*)$/.exec(word) ?? [];
  return flag ? [flag, ESCAPE + value] : [DASHED_TEXT.test(word) ? ESCAPE + word : word];
}

const unescapeArgument = (value: string): string => value[0] === ESCAPE ? value.slice(1) : value;

/** Throws a usage error for an unknown flag, and for a value that is missing or not wanted. */
export function parseFlags(args: readonly string[], own: Readonly<Record<string, FlagShape>>): ParsedFlags {
  const shapes = { ...COMMON_FLAGS, ...own };
  const spec: arg.Spec = { "-h": "--help" };
  for (const flag in shapes) {
    spec[flag] = { toggle: Boolean, one: unescapeArgument, many: [unescapeArgument] as [arg.Handler] }[shapes[flag]];
  }
  const valued = args.find((word) => word.includes("=") && shapes[word.split("=")[0]] === "toggle");
  if (valued) throw new SoulError("usage", `${valued.split("=")[0]} takes no value`);
  try {
    const { _, ...values } = arg(spec, { argv: args.flatMap(escapeArgument) });
    return { values: values as ParsedFlags["values"], positionals: _.map(unescapeArgument) };
  } catch (error) {
    const flag = /: (\S+)/.exec(messageOf(error))?.[1] ?? "";
    if (!hasCode(error, "ARG_UNKNOWN_OPTION")) throw new SoulError("usage", `${flag} needs a value`);
    throw new SoulError("usage", `unknown flag ${flag}: ${suggest(flag, Object.keys(shapes))}`);
  }
}

/** The indexes of the words that may name the command: the first two that are not a flag or the value of `-C`. */
export function commandWords(args: readonly string[]): number[] {
  const isWord = (word: string, index: number): boolean => word[0] !== "-" && args[index - 1] !== "-C";
  return args.map((_, index) => index).filter((index) => isWord(args[index], index)).slice(0, 2);
}

/** The runtime of this process, with `cwd` resolved through `-C` and then through `folder`. */
export function runtimeFor({ values }: ParsedFlags, folder = ""): Runtime {
  try {
    return { ...processRuntime(resolve(String(values["-C"] ?? ""), folder)), isRedirected: "-C" in values };
  } catch (cause) {
    // `resolve` asks for the current folder only if the path is relative, and throws if that folder was deleted.
    throw new SoulError("usage", "the current folder is gone: move to another", { cause });
  }
}
