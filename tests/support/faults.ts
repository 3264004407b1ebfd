// Runs soul under faults such as a full disk or missing permissions, with limits on memory and time.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chmodSync, statSync } from "node:fs";
import { repository } from "./agent.ts";
import { VALID } from "./profiles.ts";
import { ENABLED } from "./sandbox.ts";
import { GITHUB_TOKEN } from "./secrets.ts";
import { payload } from "./session_start.ts";
import { COMMAND } from "./soul.ts";

export const ENTRY = ".soul/journal/2020-01-02/030405-tides-7f3a.md";
export const SOUL = {
  "soul.config.yaml": `${ENABLED}context: { identityPath: IDENTITY.md }\n`,
  "SOUL.md": VALID,
  "IDENTITY.md": "# Identity\n\n## Role\n\nKeep the tide tables.\n",
  ".soul/index.md": "# Memory\n\n- [Journal](journal/)\n",
  [ENTRY]: "Heights are in metres.\n",
};

/** A repository with everything that the hooks use, committed. */
export const furnished = (files = {}) => repository({ ...SOUL, ...files });

// Root without its capabilities obeys permission bits as any owner does, and can still reach this checkout.
const UNPRIVILEGED = Deno.uid() === 0 ? "/usr/bin/setpriv --bounding-set=-all --inh-caps=-all" : "";
const CAPS = "/usr/bin/timeout 120 /usr/bin/prlimit --data=2147483648";

/** A shell command that simulates a full disk: files can be created, but every write to them fails. */
export const DISK_FULL = "trap '' XFSZ; ulimit -f 0";

/** Like `box.run`, but never as the superuser. `setup` is a line of shell that runs first. */
export function run(box, args, { setup = ":", ...options } = {}) {
  const command = ["/bin/sh", "-c", `${setup}; exec ${CAPS} ${UNPRIVILEGED} "$@"`, "sh", ...COMMAND];
  return box.run(args, { ...options, command });
}

/** Changes a path's mode until the scope ends, so that the sandbox can be removed. */
export function withMode(box, name, mode) {
  const before = statSync(box.path(name)).mode;
  chmodSync(box.path(name), mode);
  return { [Symbol.dispose]: () => chmodSync(box.path(name), before) };
}

export function readOnly(box) {
  execFileSync("chmod", ["-R", "a-w", box.root]);
  return { [Symbol.dispose]: () => execFileSync("chmod", ["-R", "u+w", box.root]) };
}

/** Runs a hook, and asserts that it exits 0 and prints at most one line to stderr. */
export async function runHook(box, hook, { host = "claude", event, changes, ...options } = {}) {
  const stdin = payload(box, host, event, changes);
  const result = await run(box, ["hook", hook, "--host", host], { stdin, ...options });
  assert.equal(result.code, 0);
  assert.match(result.stderr, /^(?:soul: [^\n]+\n)?$/);
  return result;
}

export function runStop(box, { host, id, transcript }, options = {}) {
  const event = host === "gemini" ? "AfterAgent" : "Stop";
  return runHook(box, "stop", { host, event, changes: { session_id: id, transcript_path: transcript }, ...options });
}

/** Asserts that the hooks send the profile and the identity, and block a write of a secret to the profile. */
export async function assertHooksWork(box, options = {}) {
  assert.match((await runHook(box, "session-start", options)).stdout, /Plain and calm/);
  assert.match((await runHook(box, "identity", options)).stdout, /Keep the tide tables/);
  const changes = { ...options.changes, tool_input: { file_path: "SOUL.md", content: `Use ${GITHUB_TOKEN}.` } };
  const denial = await runHook(box, "pre-write", { ...options, event: "PreToolUse.Write", changes });
  assert.equal(JSON.parse(denial.stdout).decision, "block");
}

/** Asserts that the read-only commands give their usual output. */
export async function assertReadsWork(box, options = {}) {
  const answers = {
    "status": /SOUL\.md/,
    "validate": /2 files/,
    "facts": /changed/,
    "primer": /metres/,
    "lookup metres": /tides/,
  };
  for (const [line, answer] of Object.entries(answers)) {
    const { code, stdout, stderr } = await run(box, line.split(" "), options);
    assert.deepEqual({ line, code, stderr }, { line, code: 0, stderr: "" });
    assert.match(stdout, answer);
  }
}

export function assertRefused({ code, stderr }, pattern) {
  assert.match(stderr, /^soul: [^\n]+\n$/);
  assert.match(stderr, pattern);
  assert.equal(code, 2);
}

/** The result of one call to a server of its own. */
export async function callTool(box, name, input, options = {}) {
  const request = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: input } };
  const { stdout } = await run(box, ["mcp"], { ...options, stdin: `${JSON.stringify(request)}\n` });
  return JSON.parse(stdout).result;
}
