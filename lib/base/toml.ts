import { parse, TomlError } from "smol-toml";
import { SoulError } from "./errors.ts";

/** Returns dates as strings, as `parseYaml` does. Throws an error that names the line of the first syntax error. */
export function parseToml(text: string, path?: string): Record<string, unknown> {
  try {
    const table = parse(text, { integersAsBigInt: "asNeeded" });
    return JSON.parse(JSON.stringify(table, (_key, value) => typeof value === "bigint" ? String(value) : value));
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new SoulError("input", error.message.split("\n")[0], { path, line: error.line });
  }
}
