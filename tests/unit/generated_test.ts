import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { generatedFiles } from "../../scripts/generated.ts";
import { REPOSITORY } from "../support/soul.ts";

for (const [path, text] of Object.entries(await generatedFiles())) {
  Deno.test(`${path} is what deno task generate writes`, () => {
    assert.equal(readFileSync(join(REPOSITORY, path), "utf8"), text);
  });
}
