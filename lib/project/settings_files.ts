import type * as v from "valibot";
import { asSettingsError } from "./errors.ts";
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

export function readSettingsFile(root: string, file: string): SettingsLayer {
  const { schema, ownKeys } = FORMATS[file];
  const location = locateInRoot(root, file, "its name");
  const yaml = asSettingsError(() =>
    parseYaml(decodeText(readRequired(location, MAX_YAML_BYTES)), { path: file, ownKeys })
  );
  return { file, values: parseOrThrow(schema, yaml, "settings", file), lineOf: yaml.lineOf };
}
