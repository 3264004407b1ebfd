import * as v from "valibot";
import { choice, count, flag, list, mapping, normalising, oneLine } from "../base/schema.ts";

export const MODES = ["strict", "warn"] as const;
export type Mode = typeof MODES[number];
const LEVELS = ["error", "advice", "off"] as const;
export type Level = typeof LEVELS[number];

export const MAX_NAME_CHARS = 80;
export const agentName: v.GenericSchema<unknown, string> = oneLine(MAX_NAME_CHARS);
// A file shared with teammates on Windows may hold backslashes.
const filePath = normalising((text) => text.replaceAll("\\", "/"), oneLine(1024) as v.GenericSchema<string>);

/** A key that may be absent, or present with nothing after the colon. */
function setting<T>(
  schema: v.GenericSchema<unknown, T>,
  description: string,
): v.OptionalSchema<v.GenericSchema<unknown, T | null>, undefined> {
  const blankIsUnset = normalising((text) => text || null, v.nullable(schema) as v.GenericSchema<T | null>);
  return v.optional(v.pipe(blankIsUnset, v.description(description)));
}

const profile = {
  enabled: setting(flag, "Surface the profile at session start. Default: false"),
  path: setting(filePath, "The profile. Default: SOUL.md"),
  schema_mode: setting(choice(MODES), "strict withholds an invalid profile; warn surfaces it. Default: warn"),
  surface_max_chars: setting(count, "The most characters of the profile to surface. Default: 2000"),
};
const agent = { name: setting(agentName, "A label for status and the Agent Card; never part of a prompt") };
const context = {
  identityPath: setting(filePath, "The agent's role and boundaries. Default: IDENTITY.md"),
  soulPath: setting(filePath, "The guardrails: voice and conduct. Default: built in"),
};
const store = {
  path: setting(filePath, "The folder of the journal, decisions and notes. Default: .soul"),
  include: setting(
    list(filePath),
    "Further folders and files of the store, such as docs/adr. Only their Markdown is read",
  ),
  primer_max_chars: setting(count, "The most characters of the store to surface. Default: 6000"),
  nudge: setting(flag, "Remind the agent to journal a session that changed files. Default: true"),
  recall: setting(flag, "Give the agent a document when it meets a file or an error that it names. Default: true"),
  promote_to: setting(filePath, "The team's store, for soul promote"),
};
const rules = {
  files: setting(list(filePath), "Pattern files and YAML rule packs"),
  levels: setting(
    v.record(v.string(), choice(LEVELS), "must map rule ids to error, advice or off"),
    "A level for a rule id, or for a group such as prescriptive/*",
  ),
};

export const ownSettingsSchema = mapping({
  soul_identity_doc: setting(mapping(profile), "The profile: a description of the project"),
  agent: setting(mapping(agent), "The agent's display name"),
  context: setting(mapping(context), "The agent's instructions. When set, they are surfaced at session start"),
  store: setting(mapping(store), "The agent's written memory"),
  rules: setting(mapping(rules), "What validate checks"),
});

export type SettingsFile = v.InferOutput<typeof ownSettingsSchema>;

const notMapping = "must be a mapping of keys to values";

// Other tools own these files, so unknown keys are allowed.
export const loaSettingsSchema: v.GenericSchema<unknown, SettingsFile> = v.object({
  soul_identity_doc: v.nullish(v.object(profile, notMapping)),
}, notMapping);

export const monoAgentSettingsSchema: v.GenericSchema<unknown, SettingsFile> = v.object({
  agent: v.nullish(v.object(agent, notMapping)),
  context: v.nullish(v.object(context, notMapping)),
}, notMapping);
