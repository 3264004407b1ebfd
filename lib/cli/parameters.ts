// Maps an operation's input to command-line flags and positional arguments.
import * as v from "valibot";
import { SoulError } from "../base/errors.ts";
import type { FlagShape, ParsedFlags } from "../base/flags.ts";
import type { Operation } from "../ops/operation.ts";

export interface Parameter {
  readonly key: string;
  /** With its dashes. Absent for a positional. */
  readonly flag?: string;
  readonly placeholder: string;
  readonly description: string;
  readonly isRequired: boolean;
  readonly shape: FlagShape;
  /** Empty if any value will do. */
  readonly choices: readonly string[];
}

export const COMMON_PARAMETERS: readonly Parameter[] = ([
  { flag: "-C", placeholder: "DIR", shape: "one", description: "Run as if started in DIR" },
  { flag: "--json", placeholder: "", shape: "toggle", description: "Print the result as JSON" },
  { flag: "--help", placeholder: "", shape: "toggle", description: "Show this help, as -h does" },
] as const).map((common) => ({ ...common, key: common.flag, isRequired: false, choices: [] }));

function choicesIn(schema: object): readonly string[] {
  if ("options" in schema && "type" in schema && schema.type === "picklist") return schema.options as string[];
  if ("item" in schema) return choicesIn(schema.item as object);
  return "pipe" in schema ? (schema.pipe as object[]).flatMap(choicesIn) : [];
}

export function parametersOf({ input, positionals = [] }: Pick<Operation, "input" | "positionals">): Parameter[] {
  return Object.entries(input).map(([key, entry]) => {
    const schema = ("wrapped" in entry ? entry.wrapped : entry) as v.GenericSchema;
    return {
      key,
      flag: positionals.includes(key) ? undefined : `--${key.replaceAll("_", "-")}`,
      placeholder: v.getTitle(schema) ?? "",
      description: v.getDescription(schema) ?? "",
      isRequired: schema === entry,
      shape: schema.type === "boolean" ? "toggle" : schema.type === "array" ? "many" : "one",
      choices: choicesIn(schema),
    };
  });
}

export function flagShapes(parameters: readonly Parameter[]): Record<string, FlagShape> {
  return Object.fromEntries(parameters.flatMap(({ flag, shape }) => flag ? [[flag, shape]] : []));
}

export function collectInput(
  parameters: readonly Parameter[],
  { values, positionals }: ParsedFlags,
  joinsWords = false,
): unknown {
  const rest = joinsWords && positionals.length > 0 ? [positionals.join(" ")] : [...positionals];
  const entries = parameters.map(({ key, flag, shape }) => {
    const given = flag && values[flag];
    if (!Array.isArray(given) && flag) return [key, given];
    // A list may be given as --flag a --flag b, as --flag a,b, or, if the command has no positionals, as --flag a b.
    const items = Array.isArray(given) && [...given, ...parameters.every((other) => other.flag) ? rest.splice(0) : []];
    if (items) {
      return [
        key,
        items.flatMap((item) => item.split(/,(?![^{}]*\})/)).map((item) => item.trim()).filter(Boolean),
      ];
    }
    return [key, shape === "many" && rest.length > 0 ? rest.splice(0) : rest.shift()];
  });
  if (rest.length > 0) throw new SoulError("usage", `unexpected argument "${rest[0]}": quote text that has spaces`);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}
