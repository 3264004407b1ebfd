// An operation's input as the command line spells it.
import * as v from "valibot";
import type { Operation } from "../ops/operation.ts";
import { SoulError } from "../project/errors.ts";
import type { FlagSpec, ParsedFlags } from "../project/flags.ts";

export interface Parameter {
  readonly key: string;
  /** Without its dashes. Absent for a positional. */
  readonly flag?: string;
  readonly placeholder: string;
  readonly description: string;
  readonly isRequired: boolean;
  readonly shape: "toggle" | "one" | "many";
}

export function parametersOf({ input, positionals = [] }: Operation): Parameter[] {
  return Object.entries(input).map(([key, entry]) => {
    const schema = ("wrapped" in entry ? entry.wrapped : entry) as v.GenericSchema;
    return {
      key,
      flag: positionals.includes(key) ? undefined : key.replaceAll("_", "-"),
      placeholder: v.getTitle(schema) ?? "",
      description: v.getDescription(schema) ?? "",
      isRequired: schema === entry,
      shape: schema.type === "boolean" ? "toggle" : schema.type === "array" ? "many" : "one",
    };
  });
}

export function flagSpecs(parameters: readonly Parameter[]): Record<string, FlagSpec> {
  return Object.fromEntries(
    parameters.flatMap(({ flag, shape }): [string, FlagSpec][] =>
      flag ? [[flag, { type: shape === "toggle" ? "boolean" : "string", multiple: shape === "many" }]] : []
    ),
  );
}

export function collectInput(parameters: readonly Parameter[], { values, positionals }: ParsedFlags): unknown {
  const rest = [...positionals];
  const entries = parameters.map(({ key, flag, shape }) => {
    if (flag) return [key, values[flag]];
    return [key, shape === "many" && rest.length > 0 ? rest.splice(0) : rest.shift()];
  });
  if (rest.length > 0) throw new SoulError("usage", `unexpected argument "${rest[0]}": quote text that has spaces`);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}
