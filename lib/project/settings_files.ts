import type * as v from "valibot";
import { SoulError } from "./errors.ts";
import { MAX_YAML_BYTES } from "./limits.ts";
import { locateInRoot, readRequired } from "./location.ts";
import { decodeText } from "./text.ts";
import { LOA_SETTINGS, MONO_AGENT_SETTINGS, OWN_SETTINGS } from "./root.ts";
import { parseOrThrow } from "./schema.ts";
import { loaSettingsSchema, monoAgentSettingsSchema, ownSettingsSchema, type SettingsFile } from "./settings_schema.ts";
import { type KeyPath, parseYaml } from "./yaml.ts";

export interface SettingsLayer {
  readonly file: string;
  readonly values: SettingsFile;
  readonly lineOf: (keys: KeyPath) => number;
}

const FORMATS: Record<string, { schema: v.GenericSchema<unknown, SettingsFile>; ownKeys?: string[] }> = {
  [OWN_SETTINGS]: { schema: ownSettingsSchema },
  [LOA_SETTINGS]: { schema: loaSettingsSchema, ownKeys: ["soul_identity_doc"] },
  [MONO_AGENT_SETTINGS]: { schema: monoAgentSettingsSchema, ownKeys: ["agent", "context"] },
};

/** Every fault in a settings file, an unreadable one included, is a settings error. */
export function readSettingsFile(root: string, file: string): SettingsLayer {
  const { schema, ownKeys } = FORMATS[file];
  try {
    const text = decodeText(readRequired(locateInRoot(root, file, "its name"), MAX_YAML_BYTES));
    const yaml = parseYaml(text, { path: file, ownKeys });
    return { file, values: parseOrThrow(schema, yaml, "settings", file), lineOf: yaml.lineOf };
  } catch (error) {
    throw error instanceof SoulError ? new SoulError("settings", error.reason, error) : error;
  }
}
