import { parse, TomlError } from "smol-toml";
import { SoulError } from "./errors.ts";

/** A date comes as its text, as it does from YAML. Throws an error that names the line of the first fault. */
export function parseToml(text: string, path?: string): Record<string, unknown> {
  try {
    const table = parse(text, { integersAsBigInt: "asNeeded" });
    return JSON.parse(JSON.stringify(table, (_key, value) => typeof value === "bigint" ? String(value) : value));
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new SoulError("input", error.message.split("\n")[0], { path, line: error.line });
  }
}
