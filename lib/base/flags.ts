// `arg` and not node:util's parseArgs, which takes a third of an empty binary's time just to load.
import arg from "arg";
import { resolve } from "node:path";
import { hasCode, messageOf, SoulError } from "./errors.ts";
import { processRuntime, type Runtime } from "./runtime.ts";
import { suggest } from "./suggest.ts";

export type FlagShape = "toggle" | "one" | "many";

export interface ParsedFlags {
  /** By the flag as typed, dashes included. */
  readonly values: Readonly<Record<string, string | boolean | string[] | undefined>>;
  readonly positionals: readonly string[];
}

const COMMON_FLAGS: Readonly<Record<string, FlagShape>> = { "-C": "one", "--json": "toggle", "--help": "toggle" };
// Text such as "- a list item" starts with a dash and is no flag. No real argument can hold a NUL.
const DASHED_TEXT = /^-[^=]*\s/;
const SHIELD = "\0";

/** `arg` would cut the value of `--flag=value` at its first line break, so that is split here. */
function shield(word: string): string[] {
  const [, flag, value] = /^(--[a-z-]+)=([^]*\n[^]*)$/.exec(word) ?? [];
  return flag ? [flag, SHIELD + value] : [DASHED_TEXT.test(word) ? SHIELD + word : word];
}

const unshield = (value: string): string => value[0] === SHIELD ? value.slice(1) : value;

/** Throws a usage error for an unknown flag, and for a value that is missing or not wanted. */
export function parseFlags(args: readonly string[], own: Readonly<Record<string, FlagShape>>): ParsedFlags {
  const shapes = { ...COMMON_FLAGS, ...own };
  const spec: arg.Spec = { "-h": "--help" };
  for (const flag in shapes) {
    spec[flag] = { toggle: Boolean, one: unshield, many: [unshield] as [arg.Handler] }[shapes[flag]];
  }
  const valued = args.find((word) => word.includes("=") && shapes[word.split("=")[0]] === "toggle");
  if (valued) throw new SoulError("usage", `${valued.split("=")[0]} takes no value`);
  try {
    const { _, ...values } = arg(spec, { argv: args.flatMap(shield) });
    return { values: values as ParsedFlags["values"], positionals: _.map(unshield) };
  } catch (error) {
    const flag = /: (\S+)/.exec(messageOf(error))?.[1] ?? "";
    if (!hasCode(error, "ARG_UNKNOWN_OPTION")) throw new SoulError("usage", `${flag} needs a value`);
    throw new SoulError("usage", `unknown flag ${flag}: ${suggest(flag, Object.keys(shapes))}`);
  }
}

/** Where the first two words stand that are neither flags nor the folder after `-C`. They name the command. */
export function commandWords(args: readonly string[]): number[] {
  const isWord = (word: string, index: number): boolean => word[0] !== "-" && args[index - 1] !== "-C";
  return args.map((_, index) => index).filter((index) => isWord(args[index], index)).slice(0, 2);
}

/** The process, moved to the folder that `-C` names, and from there to `folder`. */
export function runtimeFor({ values }: ParsedFlags, folder = ""): Runtime {
  try {
    return { ...processRuntime(resolve(String(values["-C"] ?? ""), folder)), isRedirected: "-C" in values };
  } catch (cause) {
    // Only a relative path asks the system for the current folder.
    throw new SoulError("usage", "the current folder is gone: move to another", { cause });
  }
}
