import canonicalize from "canonicalize";
import * as fc from "fast-check";
import assert from "node:assert/strict";
import { canonicalJson } from "../../lib/audit/canonical.ts";
import { fuzz } from "../support/fuzz.ts";

Deno.test("canonicalJson() agrees with the reference implementation of RFC 8785", async () => {
  const key = fc.oneof(fc.string({ unit: "grapheme" }), fc.nat(200).map(String), fc.constant("__proto__"));
  const object = fc.array(fc.tuple(key, fc.jsonValue({ maxDepth: 3 }))).map(Object.fromEntries);
  await fuzz(fc.property(object, (value) => assert.equal(canonicalJson([value]), canonicalize([value]))), 1000);
});

Deno.test("canonicalJson() refuses a number that it would otherwise hash as null", () => {
  assert.throws(() => canonicalJson(JSON.parse('{"a":1e999}')), RangeError);
});
