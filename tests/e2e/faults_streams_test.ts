import assert from "node:assert/strict";
import { assertRefused, furnished, run, runHook } from "../support/faults.ts";
import { HOOK, outcomes, payload } from "../support/session_start.ts";
import { UNDER_DENO } from "../support/soul.ts";
import { answer, terminalTest } from "../support/terminal.ts";

Deno.test("no command that has its input waits for a stdin that never closes", async () => {
  using box = furnished();
  const lines = [
    "init --yes",
    "status",
    "validate",
    "facts",
    "journal --title A Ebb",
    "write b.md Flood",
    "primer",
    "lookup ebb",
    "audit log",
  ];
  for (const line of lines) {
    assert.deepEqual([line, (await run(box, line.split(" "), { stdin: null })).code], [line, 0]);
  }
});

terminalTest("a hook that is run from a terminal does not wait for a payload", async () => {
  using box = furnished();
  const { code, screen } = await answer(box, ["hook", "stop", "--host", "codex"]);
  assert.deepEqual([code, /needs the host's JSON payload/.test(screen)], [0, true]);
});

Deno.test("a long payload full of braces is answered though stdin never closes", async () => {
  using box = furnished();
  const { child, done } = box.start([...HOOK, "--host", "claude"], { stdin: null });
  child.stdin.write(payload(box, "claude", undefined, { padding: "}".repeat(2 ** 19) }));
  assert.match((await done).stdout, /Plain and calm/);
});

Deno.test("a closed stdout or stderr fails nothing", async () => {
  using box = furnished();
  for (const line of ["hook session-start", "hook identity", "status", "journal --title A Ebb", "lookup ebb", "mcp"]) {
    assert.deepEqual([line, (await run(box, line.split(" "), { setup: "exec >&- 2>&-" })).code], [line, 0]);
  }
  assert.match((await run(box, ["primer"])).stdout, /Ebb/);
});

Deno.test("a stream that fails is named, and a failing stderr keeps the exit code", async () => {
  using box = furnished();
  for (const args of [["status"], ["status", "--json"]]) {
    assertRefused(await run(box, args, { setup: "exec >/dev/full" }), /standard output was not written: no space/);
  }
  assertRefused(await run(box, ["journal", "--title", "A"], { setup: "exec </" }), /standard input cannot be read/);
  assert.equal((await run(box, ["nonesuch"], { setup: "exec 2>/dev/full" })).code, 7);
});

Deno.test("a reply that could not be written is not logged, and is sent on resume", async () => {
  using box = furnished();
  assert.match((await runHook(box, "session-start", { setup: "exec >/dev/full" })).stderr, /standard output/);
  assert.deepEqual(outcomes(box), []);
  assert.match((await runHook(box, "session-start", { event: "SessionStart.resume" })).stdout, /Plain and calm/);
});

Deno.test("the server refuses bad usage as any command does", async () => {
  using box = furnished();
  const { code, stderr } = await run(box, ["mcp", "--jsno"]);
  assert.equal(code, 7);
  assert.match(stderr, /^soul: unknown flag --jsno[^\n]*\n$/);
});

// Deno itself does not start there.
Deno.test("in a folder that was removed, a hook and -C still work", { ignore: UNDER_DENO }, async () => {
  using box = furnished();
  const gone = { setup: "/bin/mkdir gone; cd gone; /bin/rmdir ../gone" };
  assert.match((await runHook(box, "session-start", gone)).stdout, /Plain and calm/);
  assert.equal((await run(box, ["status", "-C", box.root], gone)).code, 0);
  const { code, stderr } = await run(box, ["status"], gone);
  assert.deepEqual([code, stderr], [7, "soul: the current folder is gone: move to another\n"]);
});
