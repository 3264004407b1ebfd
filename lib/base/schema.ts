// Building blocks for data that people type, and one wording for what is wrong with it.
import * as v from "valibot";
import { type ErrorKind, SoulError } from "./errors.ts";
import { suggest } from "./suggest.ts";
import type { KeyPath, Yaml } from "./yaml.ts";

/** Reads a string as `read` says before `schema` judges it. The JSON Schema shows only the clean form. */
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

/** Like `strictObject`, but every unknown key is a fault of its own, with the nearest known key as a hint. */
export function mapping<const T extends v.ObjectEntries>(
  entries: T,
): v.GenericSchema<unknown, v.InferOutput<v.ObjectSchema<T, undefined>>> {
  const known = Object.keys(entries);
  const notMapping = ({ received }: v.BaseIssue<unknown>): string =>
    `must be a mapping of keys to values, not ${received}`;
  const open = v.object(entries, "is required");
  const strict = {
    ...v.strictObject(entries),
    "~run"(dataset: v.UnknownDataset, config: v.Config<v.BaseIssue<unknown>>) {
      const input = dataset.value as Record<string, unknown>;
      if (typeof input !== "object" || input === null || Array.isArray(input)) {
        return v.never(notMapping)["~run"](dataset, config);
      }
      const result = open["~run"](dataset, config);
      const unknown = Object.keys(input).filter((key) => !known.includes(key)).map((key) => ({
        message: `is unknown: ${suggest(key, known)}`,
        path: [{ type: "object", origin: "key", input, key, value: input[key] }],
      }));
      return unknown.length === 0 ? result : { ...result, typed: false, issues: [...unknown, ...result.issues ?? []] };
    },
  };
  return strict as v.GenericSchema<unknown, v.InferOutput<typeof open>>;
}

/** `subject` stands for the whole value, where a fault has no key. */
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

/** The value of a parsed file, or an error that names the file, line and key of its first fault. */
export function parseOrThrow<T>(schema: v.GenericSchema<unknown, T>, yaml: Yaml, kind: ErrorKind, path: string): T {
  const result = v.safeParse(schema, yaml.value ?? {});
  if (result.success) return result.output;
  const [{ keys, message }] = describeIssues(result.issues, "the file");
  throw new SoulError(kind, message, { path, line: yaml.lineOf(keys) });
}
