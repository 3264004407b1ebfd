// Uses strace to kill soul, delay it or give it an error at a chosen system call.
import { spawnSync } from "node:child_process";
import { testUnless } from "./requirements.ts";
import { COMMAND, UNDER_DENO } from "./soul.ts";
import { findProgram } from "./terminal.ts";

const STRACE = findProgram("strace");

export const RENAMES = "rename,renameat,renameat2";
export const LINKS = "link,linkat";

function whyCannotTrace() {
  // Deno syncs and renames its own caches, which would upset the count of calls.
  if (UNDER_DENO) return "needs strace on the compiled binary";
  if (!STRACE) return "needs strace";
  if (spawnSync(STRACE, ["-o", "/dev/null", "true"]).status !== 0) return "needs permission to use strace";
}

/** The reason, or undefined if strace works here. */
export const CANNOT_TRACE = whyCannotTrace();

export const tracedTest = (name, run) => testUnless([CANNOT_TRACE], name, run);

/** A command that runs its arguments. `effect` is in strace's own words, such as `signal=KILL:when=2`. */
export const injecting = (
  calls,
  effect,
) => [STRACE, "-o", "/dev/null", "-e", `trace=${calls}`, "-e", `inject=${calls}:${effect}`];

/** Options for `box.run`. */
export const withInjected = (calls, effect) => ({ command: [...injecting(calls, effect), ...COMMAND] });
