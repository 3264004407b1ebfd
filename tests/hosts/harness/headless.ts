import { spawn } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";

/** Runs a client to its end. Output goes to files, because a background command would hold a pipe open. */
export async function runHeadless([program, ...args], { cwd, env, scratch, timeoutMs }) {
  const paths = ["stdout", "stderr"].map((name) => join(scratch, name));
  const stdio = ["ignore", ...paths.map((path) => fs.openSync(path, "w"))];
  const child = spawn(program, args, { cwd, env, stdio, detached: true });
  const timer = setTimeout(() => process.kill(-child.pid, "SIGKILL"), timeoutMs);
  const [code, signal] = await new Promise((resolve) => child.on("exit", (...end) => resolve(end)));
  clearTimeout(timer);
  const [stdout, stderr] = paths.map((path) => fs.readFileSync(path, "utf8"));
  return { stdout, stderr, fault: code === 0 ? undefined : `ended with ${signal ?? `exit code ${code}`}` };
}
