import assert from "node:assert/strict";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { VALID } from "./profiles.ts";
import { ENABLED, fixture, sandbox } from "./sandbox.ts";

export const HOOK = ["hook", "session-start"];
export const HOSTS = ["claude", "codex", "gemini"];

/** A sandbox with a valid, enabled profile, unless `files` says otherwise. */
export function project(files = {}, options = {}) {
  return sandbox({ "soul.config.yaml": ENABLED, "SOUL.md": VALID, ...files }, options);
}

const transcriptOf = (box) => join(box.home, "transcript.jsonl");

export function appendToTranscript(box, ...rows) {
  appendFileSync(transcriptOf(box), rows.map((row) => `${JSON.stringify(row)}\n`).join(""));
}

/** A payload recorded from a real host, moved to the sandbox and to one session. */
export function payload(box, host, name = "SessionStart.startup", changes = {}) {
  const recorded = JSON.parse(fixture(`payloads/${host}/${name}.json`).toString());
  const place = { session_id: "session-1", cwd: box.root, transcript_path: transcriptOf(box) };
  return JSON.stringify({ ...recorded, ...place, ...changes });
}

const signed = (sign, text) => text.trimEnd().replace(/^/gm, sign);

/** The payload before a host's own tool writes `content`, replaces `old` with `text`, or applies Codex's `patch`. */
export function editPayload(box, host, { path, content, old, text, patch }) {
  if (host === "codex") {
    const hunk = patch ??
      (content
        ? `*** Add File: ${path}\n${signed("+", content)}`
        : `*** Update File: ${path}\n@@\n${signed("-", old)}\n${signed("+", text)}`);
    const tool_input = { command: `*** Begin Patch\n${hunk}\n*** End Patch\n` };
    return payload(box, host, "PreToolUse.apply_patch", { tool_input });
  }
  const [write, edit, file_path] = host === "claude"
    ? ["PreToolUse.Write", "PreToolUse.Edit", box.path(path)]
    : ["BeforeTool.write_file", "BeforeTool.replace", path];
  const tool_input = { file_path, content, old_string: old, new_string: text };
  return payload(box, host, content ? write : edit, { tool_input });
}

/** Runs the hook, which has to be free of faults, and returns the context in its reply, if any. */
export async function contextFor(box, host, name, changes) {
  const { code, stdout, stderr } = await box.run([...HOOK, "--host", host], {
    stdin: payload(box, host, name, changes),
  });
  assert.deepEqual({ code, stderr }, { code: 0, stderr: "" });
  return stdout === "" ? undefined : JSON.parse(stdout).hookSpecificOutput.additionalContext;
}

export function outcomes(box, log) {
  return box.events(log).map(({ payload }) => payload.outcome);
}

/** Asserts that a hook failed cleanly: exit code 0, nothing for the model, and one line for the user. */
export function assertFault({ code, stdout, stderr }, pattern = /./) {
  assert.deepEqual({ code, stdout }, { code: 0, stdout: "" });
  assert.match(stderr, /^soul: [^\n]+\n$/);
  assert.match(stderr, pattern);
}

/** Asserts that a hook only reported a broken file: in one line to the user, and inside the wrapper to the model. */
export function assertNotice({ code, stdout, stderr }, pattern) {
  assertFault({ code, stdout: "", stderr }, pattern);
  const [, quoted] =
    /^soul cannot use [^\n]+\n[^\n]+\n<untrusted-content source="settings">\n(.+)\n<\/untrusted-content>\n$/
      .exec(stdout) ?? [];
  assert.match(quoted, pattern);
}
