// Schemas for data that people type by hand, and the messages for invalid values.
import * as v from "valibot";
import { type ErrorKind, SoulError } from "./errors.ts";
import { suggest } from "./suggest.ts";
import type { KeyPath, Yaml } from "./yaml.ts";

const MISSING_KEY = "is required";

/** Trims a string and converts it with `read` before `schema` checks it. The JSON Schema describes only the result. */
export function normalising<T>(
  read: (text: string) => unknown,
  schema: v.GenericSchema<T>,
): v.GenericSchema<unknown, T> {
  const clean = v.transform((input: unknown) => (typeof input === "string" ? read(input.trim()) : input) as T);
  return v.pipe(v.unknown(), clean, schema);
}

export function choice<const T extends string>(options: readonly T[]): v.GenericSchema<unknown, T> {
  const allowed = options.map((option) => `"${option}"`).join(", ");
  return normalising(
    (text) => text.toLowerCase(),
    v.picklist(options, ({ received }) => `must be ${options.length > 1 ? "one of " : ""}${allowed}, not ${received}`),
  );
}

export const flag: v.GenericSchema<unknown, boolean> = normalising(
  (text) => /^(?:true|yes|on|y|1)$/i.test(text) ? true : /^(?:false|no|off|n|0)$/i.test(text) ? false : text,
  v.boolean(({ received }) => `must be true or false, not ${received}`),
);

const notCount = ({ received }: v.BaseIssue<unknown>): string => `must be a whole number, 0 or more, not ${received}`;

export const count: v.GenericSchema<unknown, number> = normalising(
  (text) => /^(?:\d+|\d{1,3}(?:[_,]\d{3})+)$/.test(text) ? Number(text.replace(/[_,]/g, "")) : text,
  v.pipe(v.number(notCount), v.integer(notCount), v.minValue(0, notCount)),
);

/** One trimmed line of 1 to `maxChars` code points. */
export function oneLine(maxChars: number): v.GenericSchema<unknown, string> {
  return normalising(
    (text) => text,
    v.pipe(
      v.string(({ received }) => `must be text, not ${received}`),
      v.check(
        (text) => !/[\0-\x1f\x7f-\x9f]/.test(text),
        "holds a control character: keep it to one line of plain text",
      ),
      v.nonEmpty("is empty"),
      v.check((text) => [...text].length <= maxChars, `is longer than ${maxChars} characters`),
      v.metadata({ maxLength: maxChars }),
    ),
  );
}

export function list<T>(item: v.GenericSchema<unknown, T>): v.GenericSchema<unknown, T[]> {
  return v.array(item, ({ received }) => `must be a list such as [a, b], not ${received}`);
}

/**
 * Like `strictObject`, which stops at the first unknown key and accepts a list. Here every unknown key is an issue of
 * its own, with the nearest known key as a hint, and these issues come first.
 */
export function mapping<const T extends v.ObjectEntries>(
  entries: T,
): v.GenericSchema<unknown, v.InferOutput<v.ObjectSchema<T, undefined>>> {
  const checkKeys = v.rawCheck<unknown>(({ dataset: { value }, addIssue }) => {
    if (typeof value !== "object" || value === null || Array.isArray(value)) {
      return addIssue({ message: ({ received }) => `must be a mapping of keys to values, not ${received}` });
    }
    const input = value as Record<string, unknown>;
    const unknownKeys = Object.keys(input).filter((key) => !Object.hasOwn(entries, key));
    if (unknownKeys.length === 0) return;
    for (const key of unknownKeys) {
      addIssue({
        message: `is unknown: ${suggest(key, Object.keys(entries))}`,
        path: [{ type: "object", origin: "key", input, key, value: input[key] }],
      });
    }
    // A pipe skips its next schema once there is an issue, so the known keys have to be checked here.
    for (const { message, path } of v.safeParse(v.object(entries, MISSING_KEY), input).issues ?? []) {
      addIssue({ message, path });
    }
  });
  return v.pipe(v.unknown(), checkKeys, v.strictObject(entries, MISSING_KEY));
}

/** Gives one message for each invalid key. `subject` names the whole value in an issue that has no key. */
export function describeIssues(
  issues: readonly v.BaseIssue<unknown>[],
  subject: string,
): { keys: KeyPath; message: string }[] {
  const faults = new Map<string, { keys: KeyPath; message: string }>();
  for (const issue of issues) {
    const keys = (issue.path ?? []).map(({ key }) => key as string | number);
    const name = keys.length === 0 ? subject : `key "${keys.join(".")}"`;
    if (!faults.has(name)) faults.set(name, { keys, message: `${name} ${issue.message}` });
  }
  return [...faults.values()];
}

/** Checks a parsed file against `schema`. Throws an error that names the file, line and key of the first issue. */
export function parseOrThrow<T>(schema: v.GenericSchema<unknown, T>, yaml: Yaml, kind: ErrorKind, path: string): T {
  const result = v.safeParse(schema, yaml.value ?? {});
  if (result.success) return result.output;
  const [{ keys, message }] = describeIssues(result.issues, "the file");
  throw new SoulError(kind, message, { path, line: yaml.lineOf(keys) });
}
