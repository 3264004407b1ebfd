import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { BUN } from "../../scripts/compile.ts";
import { REPOSITORY } from "../support/soul.ts";
import { assertStartsSession, copyOfSource, projectWith, run } from "./installing.ts";

const NODE = run(REPOSITORY, "node", "--print", "process.execPath").trim();

async function assertUsesLibrary(box, command, hasSqlite = true) {
  const json = async (...args) => JSON.parse((await box.soul(...args, "--json")).stdout);
  const logged = box.events().length;
  const { code, stdout, stderr } = await box.run([], { command });
  assert.equal(code, 0, stderr);
  const { findings, outcome, loaded, prompt, facts, emitted, titles } = JSON.parse(stdout);
  assert.deepEqual([findings, outcome], [[[3, "finish this"]], "surfaced"]);
  assert.deepEqual([loaded, facts], [await json("load"), await json("facts", "--list")]);
  assert.match(JSON.stringify(prompt), /Keep the tide tables/);
  if (hasSqlite) assert.deepEqual([titles, box.events().length], [["Tides"], logged + 1]);
  else for (const { error } of [emitted, titles]) assert.match(error, /node:sqlite/);
}

Deno.test("installed from npm pack's tarball", async (t) => {
  using source = copyOfSource();
  fs.symlinkSync(join(REPOSITORY, "node_modules"), source.path("node_modules"));
  run(source.root, "npm", "pack", "--pack-destination", source.outside);
  using box = projectWith(join(source.outside, fs.readdirSync(source.outside)[0]));
  await t.step("soul is the native binary, and starts a session with no Node", () => assertStartsSession(box));

  await box.soul("journal", "--title", "Tides", "The harmonic model beat the table.");
  fs.cpSync(join(import.meta.dirname, "consumer.ts"), box.path("consumer.ts"));
  run(box.root, BUN, "build", "consumer.ts", "--no-bundle", "--outfile=consumer.js");
  const hasSqlite = spawnSync(NODE, ["-e", 'require("node:sqlite")']).status === 0;
  await t.step("the library runs under Node", () => assertUsesLibrary(box, [NODE, "consumer.js"], hasSqlite));
  await t.step("the library runs under Bun", () => assertUsesLibrary(box, [BUN, "consumer.ts"]));
  await t.step(
    "the library type-checks and runs under Deno",
    () => assertUsesLibrary(box, [Deno.execPath(), "run", "--check", "-A", "consumer.ts"]),
  );
});
