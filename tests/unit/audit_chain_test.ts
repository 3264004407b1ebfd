import * as fc from "fast-check";
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { chainText } from "../../lib/audit/entry.ts";
import { verifyLog } from "../../lib/audit/verify.ts";
import { fuzz } from "../support/fuzz.ts";
import { fixture, sandbox } from "../support/sandbox.ts";

const LINES = fixture("profile/loa-written.jsonl").toString().trimEnd().split("\n");
const HEAD = "3b327c5b1807971c9df1f02c4ecba7bd247daeba2caf8a163cda22fb15ccf386";

Deno.test("chainText() gives Loa's test vector", () => {
  assert.equal(createHash("sha256").update(chainText(JSON.parse(LINES.at(-1)))).digest("hex"), HEAD);
});

Deno.test("editing, dropping, doubling or moving any audit record breaks the chain", async () => {
  using box = sandbox({ "log.head": `${HEAD}\n` }, { git: false });
  const isBroken = (lines) => {
    box.write({ log: `${lines.join("\n")}\n` });
    return verifyLog({ env: {}, cwd: box.root }, box.path("log"), "log").findings.length > 0;
  };
  assert.equal(isBroken(LINES), false);
  LINES.forEach((line, index) => {
    assert.ok(isBroken(LINES.toSpliced(index, 1)) && isBroken(LINES.toSpliced(index, 0, line)));
    assert.ok(isBroken(LINES.toSpliced(index, 1).toSpliced((index + 1) % LINES.length, 0, line)));
  });
  const property = fc.property(
    fc.nat(LINES.length - 1),
    fc.nat(500),
    fc.constantFrom(...'x7["{'),
    (index, place, letter) => {
      const letters = [...LINES[index]];
      const edited = letters.with(place % letters.length, letter).join("");
      return edited === LINES[index] || isBroken(LINES.with(index, edited));
    },
  );
  await fuzz(property, 500);
});

Deno.test("verifyLog() reports a broken chain in an archived segment", () => {
  const segment = "log.archive/2027-01-01T00-00-00-000Z.jsonl";
  const [whole, broken] = [LINES, LINES.slice(1)].map((lines) => `${lines.join("\n")}\n`);
  using box = sandbox({ log: whole, [segment]: broken }, { git: false });
  const { findings } = verifyLog({ env: {}, cwd: box.root }, box.path("log"), "log");
  assert.deepEqual(findings.map(({ path, line, rule }) => [path, line, rule]), [[segment, 1, "audit/broken-chain"]]);
});
