import * as v from "valibot";
import { asSettingsError, ignoreInputErrors } from "../base/errors.ts";
import { MAX_YAML_BYTES } from "../base/limits.ts";
import { parseOrThrow } from "../base/schema.ts";
import { decodeText } from "../base/text.ts";
import { type KeyPath, parseYaml, type Yaml } from "../base/yaml.ts";
import { locateInRoot, readLocation, readRequired } from "./location.ts";
import { LOA_SETTINGS, MONO_AGENT_SETTINGS, OWN_SETTINGS } from "./root.ts";
import { loaSettingsSchema, monoAgentSettingsSchema, ownSettingsSchema, type SettingsFile } from "./settings_schema.ts";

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

function parseSettingsFile(root: string, file: string): Yaml {
  const location = locateInRoot(root, file, "its name");
  return asSettingsError(() =>
    parseYaml(decodeText(readRequired(location, MAX_YAML_BYTES)), { path: file, ownKeys: FORMATS[file].ownKeys })
  );
}

function toLayer(file: string, yaml: Yaml): SettingsLayer {
  return { file, values: parseOrThrow(FORMATS[file].schema, yaml, "settings", file), lineOf: yaml.lineOf };
}

export function readSettingsFile(root: string, file: string): SettingsLayer {
  return toLayer(file, parseSettingsFile(root, file));
}

/** The file without its unknown and invalid keys. Throws if it is not a YAML mapping at all. */
export function salvageSettingsFile(root: string, file: string): SettingsLayer {
  const yaml = parseSettingsFile(root, file);
  const groups = Object(yaml.value);
  for (const { path = [] } of v.safeParse(FORMATS[file].schema, groups).issues ?? []) {
    const [group, key] = path.map((step) => String(step.key));
    if (key === undefined) delete groups[group];
    else delete groups[group]?.[key];
  }
  return toLayer(file, yaml);
}

/** Finds the values of the path settings by pattern, for a file that is not valid YAML. */
export function scanForPaths(root: string, file: string): string[] {
  const bytes = ignoreInputErrors(() => readLocation(locateInRoot(root, file, "its name"), MAX_YAML_BYTES));
  const values = decodeText(bytes ?? new Uint8Array()).matchAll(
    /\b(?:path|identityPath|soulPath)"?:[ \t]*["']?([^"'#,}\r\n]+)/g,
  );
  return [...values].map(([, value]) => value.trim());
}
