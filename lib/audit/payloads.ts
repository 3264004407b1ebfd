// Loa's two event types.
import * as v from "valibot";
import { SoulError } from "../base/errors.ts";
import { describeIssues, mapping } from "../base/schema.ts";
import { suggest } from "../base/suggest.ts";
import { MODES } from "../project/settings_schema.ts";

export const SUBJECTS = ["this-repo", "construct", "agent", "group"] as const;
export const SURFACE_OUTCOMES = ["surfaced", "schema-warning", "schema-refused", "file-missing", "disabled"] as const;
export const MAX_SECTION_HITS = 32;
export const MAX_PATH_CHARS = 1024;

const oneOf = <const T extends string>(options: readonly T[]): v.GenericSchema<T> =>
  v.picklist(options, `must be one of ${options.join(", ")}`);
const texts = (item: v.GenericSchema<string>, most: number): v.GenericSchema<string[]> =>
  v.pipe(v.array(item, "must be a list"), v.maxLength(most, `holds more than ${most} items`));
const text = (most: number): v.GenericSchema<string> =>
  v.pipe(
    v.string("must be text"),
    v.maxLength(most, `is longer than ${most} characters`),
    v.check((value) => value.isWellFormed(), "holds half a surrogate pair"),
  );

const sectionName = v.pipe(text(64), v.regex(/^[\w -]+$/, "must be letters, digits, spaces, _ and -"));
const version = v.pipe(text(16), v.regex(/^\d+\.\d+$/, 'must be a version such as "1.0"'));
const size = v.pipe(v.number("must be a number"), v.integer("must be whole"), v.minValue(0, "must be 0 or more"));
const shared = {
  file_path: v.pipe(text(MAX_PATH_CHARS), v.nonEmpty("is empty")),
  schema_mode: oneOf(MODES),
  missing_required_sections: v.optional(texts(sectionName, 8)),
  prescriptive_section_hits: v.optional(texts(sectionName, MAX_SECTION_HITS)),
};

export const PAYLOAD_SCHEMAS = {
  "soul.surface": mapping({
    ...shared,
    schema_version: version,
    identity_for: oneOf(SUBJECTS),
    outcome: oneOf(SURFACE_OUTCOMES),
    body_byte_size: v.optional(size),
    surface_byte_size: v.optional(size),
    truncated: v.optional(v.boolean("must be true or false")),
    sanitization_signals: v.optional(texts(text(256), 32)),
  }),
  "soul.validate": mapping({
    ...shared,
    schema_version: v.optional(version),
    outcome: oneOf(["valid", "warn", "invalid", "file-missing"]),
    frontmatter_errors: v.optional(texts(text(256), 16)),
  }),
};

export type SurfacePayload = v.InferOutput<typeof PAYLOAD_SCHEMAS["soul.surface"]>;

/** Throws an input error that lists every fault. */
export function checkPayload(type: string, payload: unknown): void {
  if (!Object.hasOwn(PAYLOAD_SCHEMAS, type)) {
    throw new SoulError("input", `unknown event type "${type}": ${suggest(type, Object.keys(PAYLOAD_SCHEMAS))}`);
  }
  const { issues } = v.safeParse(PAYLOAD_SCHEMAS[type as keyof typeof PAYLOAD_SCHEMAS], payload);
  if (!issues) return;
  const faults = describeIssues(issues, "the payload").map(({ message }) => message);
  throw new SoulError("input", `invalid ${type} payload: ${faults.join("; ")}`);
}
