import assert from "node:assert/strict";
import * as v from "valibot";
import { count, describeIssues, flag, mapping } from "../../lib/base/schema.ts";

const SCHEMA = mapping({ size: count, store: v.optional(mapping({ nudge: flag })) });
const issuesOf = (input) => describeIssues(v.safeParse(SCHEMA, input).issues ?? [], "the file");

Deno.test("mapping() reports every unknown key first, then the known keys, each with its path", () => {
  const input = JSON.parse('{"store":{"nudge":"maybe","nugde":1},"sise":1,"__proto__":1,"constructor":1}');
  const issues = issuesOf(input);
  assert.deepEqual(issues.map(({ keys }) => keys.join(".")), [
    "sise",
    "__proto__",
    "constructor",
    "size",
    "store.nugde",
    "store.nudge",
  ]);
  assert.match(issues[0].message, /^key "sise" is unknown: .*size/);
  assert.equal(issues[3].message, 'key "size" is required');
});

Deno.test("mapping() refuses a list, null and text, and normalises a valid value", () => {
  assert.deepEqual(
    [[], null, "a"].flatMap(issuesOf).map(({ message }) => message),
    ["Array", "null", '"a"'].map((received) => `the file must be a mapping of keys to values, not ${received}`),
  );
  assert.deepEqual(v.parse(SCHEMA, { size: "1,000", store: { nudge: "no" } }), { size: 1000, store: { nudge: false } });
});
