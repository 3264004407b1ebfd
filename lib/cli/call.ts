// What the command line gives an operation: standard input, and a terminal if there is one.
import { fstatSync, writeSync } from "node:fs";
import { printable } from "../base/printable.ts";
import { readVariable, type Runtime } from "../base/runtime.ts";
import { print, readStdin } from "../base/stdio.ts";
import type { Call } from "../ops/operation.ts";
import type { Terminal } from "../ops/terminal.ts";
import { ansiColour, noColour, type Paint } from "../report/style.ts";
import type { Progress } from "../store/search/refresh.ts";

const PROGRESS_STEP = 500;

async function isTerminal(descriptor: number): Promise<boolean> {
  // The cheap test comes first: node:tty loads the stream classes.
  return fstatSync(descriptor).isCharacterDevice() && (await import("node:tty")).isatty(descriptor);
}

export async function choosePaint(runtime: Runtime): Promise<Paint> {
  return await isTerminal(1) && !readVariable(runtime, "NO_COLOR") && runtime.env.TERM !== "dumb"
    ? ansiColour
    : noColour;
}

async function openTerminal(): Promise<Terminal | undefined> {
  return await isTerminal(0) && await isTerminal(1) ? (await import("./terminal.ts")).terminal : undefined;
}

async function openProgress(label: string): Promise<Progress | undefined> {
  if (!await isTerminal(2)) return undefined;
  return (done, total) => {
    if (total < PROGRESS_STEP || (done % PROGRESS_STEP !== 0 && done < total)) return;
    writeSync(2, `\r\x1b[K${done < total ? `${label} ${done} of ${total}` : ""}`);
  };
}

/** With "unless typed", a terminal counts as empty input. Otherwise a command with no text would seem to hang. */
async function readInput(maxBytes: number, when?: "unless typed"): Promise<Uint8Array> {
  return when && await isTerminal(0) ? new Uint8Array() : readStdin(maxBytes);
}

export function createCall(runtime: Runtime): Call {
  const notify = (message: string): void => void print(2, `soul: ${printable(message)}\n`);
  return { ...runtime, notify, readInput, openTerminal, openProgress };
}
