import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { SoulError } from "./errors.ts";
import { processRuntime, type Runtime } from "./runtime.ts";
import { suggest } from "./suggest.ts";

export interface FlagSpec {
  readonly type: "string" | "boolean";
  readonly short?: string;
  readonly multiple?: boolean;
}

export interface ParsedFlags {
  readonly values: Readonly<Record<string, string | boolean | (string | boolean)[] | undefined>>;
  readonly positionals: readonly string[];
}

/** Every command takes these. */
export const COMMON_FLAGS: Readonly<Record<string, FlagSpec>> = {
  directory: { type: "string", short: "C" },
  json: { type: "boolean" },
  help: { type: "boolean", short: "h" },
};

/** Throws a usage error for an unknown flag, and for a value that is missing or not wanted. */
export function parseFlags(args: readonly string[], own: Readonly<Record<string, FlagSpec>>): ParsedFlags {
  const options = { ...COMMON_FLAGS, ...own };
  const { values, positionals, tokens } = parseArgs({ args: [...args], options, strict: false, tokens: true });
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    if (!Object.hasOwn(options, token.name)) {
      const known = Object.keys(options).map((name) => `--${name}`);
      throw new SoulError("usage", `unknown flag ${token.rawName}: ${suggest(token.rawName, known)}`);
    }
    const takesValue = options[token.name].type === "string";
    const hasValue = token.value !== undefined && (token.inlineValue || !/^--[a-z]/.test(token.value));
    if (takesValue !== hasValue) {
      throw new SoulError("usage", `${token.rawName} ${takesValue ? "needs a value" : "takes no value"}`);
    }
  }
  return { values, positionals };
}

/** Where the first two words stand that are neither flags nor the folder after `-C`. They name the command. */
export function commandWords(args: readonly string[]): number[] {
  const isWord = (arg: string, index: number): boolean => arg[0] !== "-" && args[index - 1] !== "-C";
  return args.flatMap((arg, index) => isWord(arg, index) ? [index] : []).slice(0, 2);
}

/** The process, moved to the folder that `-C` names. */
export function runtimeFor({ values }: ParsedFlags): Runtime {
  const runtime = processRuntime();
  return typeof values.directory === "string" ? { ...runtime, cwd: resolve(runtime.cwd, values.directory) } : runtime;
}
