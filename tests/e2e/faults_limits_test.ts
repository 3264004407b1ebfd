// Each limit at its edge, through the hooks and the store. Other files have validate's and the settings'.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, rmSync } from "node:fs";
import {
  MAX_DOCUMENT_BLOCKS,
  MAX_DOCUMENT_BYTES,
  MAX_PAYLOAD_BYTES,
  MAX_TRANSCRIPT_LINE_BYTES,
  MAX_YAML_BYTES,
} from "../../lib/base/limits.ts";
import { startAgent } from "../support/agent.ts";
import { assertReadsWork, assertRefused, callTool, furnished, run, runHook, runStop, SOUL } from "../support/faults.ts";
import { payload } from "../support/session_start.ts";

const padded = (text, size) => text.padEnd(size, "\nThe ebb runs long past the harbour wall.\n");

for (const [hook, file] of [["session-start", "SOUL.md"], ["identity", "IDENTITY.md"]]) {
  Deno.test(`hook ${hook} cuts a document of 8 MiB to fit, and names one that is larger`, async () => {
    using box = furnished();
    box.write({ [file]: padded(SOUL[file], MAX_DOCUMENT_BYTES) });
    const { additionalContext } = JSON.parse((await runHook(box, hook)).stdout).hookSpecificOutput;
    assert.deepEqual([additionalContext.length <= 10_000, additionalContext.includes("[truncated")], [true, true]);
    appendFileSync(box.path(file), "x");
    assert.equal((await runHook(box, hook)).stderr, `soul: ${file}: is 8388609 bytes, over the limit of 8 MiB\n`);
  });
}

Deno.test("every hook takes settings of 256 KiB, and names larger ones", async () => {
  using box = furnished({ "soul.config.yaml": SOUL["soul.config.yaml"].padEnd(MAX_YAML_BYTES, "#") });
  const agent = startAgent(box, "claude").turn();
  const write = { event: "PreToolUse.Write", changes: { tool_input: { file_path: ".soul/a.md", content: "Ebb." } } };
  const faults = async () =>
    (await Promise.all([
      runHook(box, "session-start"),
      runHook(box, "identity"),
      runStop(box, agent),
      runHook(box, "pre-write", write),
    ]))
      .map(({ stderr }) => stderr);
  assert.deepEqual(await faults(), Array(4).fill(""));
  appendFileSync(box.path("soul.config.yaml"), "#");
  assert.deepEqual(
    await faults(),
    [...Array(2).fill("soul: soul.config.yaml: is 262145 bytes, over the limit of 256 KiB\n"), "", ""],
  );
});

Deno.test("a note may have 8 MiB, and no write makes a larger one", async () => {
  using box = furnished({ ".soul/big.md": padded("# Big\n\nSpring.\n", MAX_DOCUMENT_BYTES) });
  assert.match((await run(box, ["lookup", "spring"])).stdout, /big\.md/);
  for (
    const [args, size] of [
      [["write", "big.md", "--append"], 9],
      [["journal", "--title", "Big"], MAX_DOCUMENT_BYTES],
      [["write", "bigger.md"], MAX_DOCUMENT_BYTES + 1],
    ]
  ) {
    const { code, stdout, stderr } = await run(box, args, { stdin: padded("Neap.", size) });
    assert.deepEqual([code, /limit of 8 MiB/.test(stdout + stderr)], [2, true]);
  }
  assert.equal(
    (await callTool(box, "write", { path: "bigger.md", text: padded("Neap.", MAX_DOCUMENT_BYTES + 1) })).isError,
    true,
  );
  assert.equal(box.git("status", "--short"), "");
});

Deno.test("an entry that is too large, a FIFO or a device costs no other", async () => {
  using box = furnished();
  box.write({ ".soul/journal/2020-02-01.md": padded("Neap.", MAX_DOCUMENT_BYTES + 1) });
  execFileSync("mkfifo", [box.path(".soul/journal/2020-02-02.md")]);
  box.link(".soul/journal/2020-02-03.md", "/dev/zero");
  await assertReadsWork(box);
  assert.match((await runHook(box, "session-start")).stdout, /metres/);
  assertRefused(await run(box, ["write", "journal/2020-02-02.md", "--append", "Ebb."]), /2020-02-02\.md: /);
});

Deno.test("a FIFO in a transcript's place blocks no hook", async () => {
  using box = furnished();
  const agent = startAgent(box, "gemini").turn();
  rmSync(agent.transcript);
  execFileSync("mkfifo", [agent.transcript]);
  assert.match((await runStop(box, agent)).stderr, /\.jsonl: is a device or pipe/);
  const prompt = { host: "gemini", event: "BeforeAgent", changes: { transcript_path: agent.transcript } };
  assert.match((await runHook(box, "session-start", prompt)).stdout, /Plain and calm/);
});

Deno.test("pre-write judges a payload of 32 MiB, and lets a larger one pass with a word", async () => {
  using box = furnished();
  const write = (content) =>
    payload(box, "claude", "PreToolUse.Write", { tool_input: { file_path: ".soul/a.md", content } });
  const room = MAX_PAYLOAD_BYTES - Buffer.byteLength(write(""));
  assert.match((await runHook(box, "pre-write", { stdin: write("x".repeat(room)) })).stdout, /"block".*256 KiB/);
  const { stdout, stderr } = await runHook(box, "pre-write", { stdin: write("x".repeat(room + 1)) });
  assert.deepEqual([stdout, stderr], ["", "soul: standard input is over the limit of 32 MiB\n"]);
});

for (const [excess, expected] of [[0, {}], [1, { unread: 1 }]]) {
  Deno.test(`a transcript line of 64 MiB and ${excess} bytes is ${excess ? "skipped" : "read"}`, async () => {
    using box = furnished();
    const agent = startAgent(box, "claude").turn();
    const row = box.read(agent.transcript).trimEnd().split("\n").at(-1);
    appendFileSync(
      agent.transcript,
      `${row.replace("Done.", "x".repeat(MAX_TRANSCRIPT_LINE_BYTES - row.length + 5 + excess))}\n`,
    );
    agent.turn(({ write }) => write("src/a.ts"));
    assert.deepEqual(await agent.facts(), { files: ["modified src/a.ts by edit"], ...expected });
    assert.match((await runStop(box, agent)).stdout, /src\/a\.ts/);
  });
}

Deno.test("a profile of too many blocks is named, and such a note hides no other", async () => {
  const headings = "#\n".repeat(MAX_DOCUMENT_BLOCKS + 1);
  using box = furnished({
    "SOUL.md": headings,
    ".soul/journal/2027-01-02.md": headings,
    ".soul/a.md": "Slack water.\n",
  });
  assert.match((await runHook(box, "session-start")).stdout, /too long to check/);
  assert.equal((await box.json(["lookup", "slack"])).hits[0].path, ".soul/a.md");
  assert.equal((await box.run(["write", "b.md", "The ebb runs long past the harbour wall."])).code, 0);
  const unreadable = (await box.json(["doctor"])).findings.filter(({ rule }) => rule.endsWith("/unreadable"));
  assert.deepEqual(unreadable.map(({ path }) => path), ["SOUL.md", ".soul/journal/2027-01-02.md"]);
});
