// Runs under Bun, whose spawn adds the least to what is measured.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

export interface Job {
  readonly command: readonly string[];
  readonly cwd: string;
  readonly stdin?: () => string;
  /** Runs before each timing, outside it. */
  readonly prepare?: () => void;
  /** What stdout has to match, so that a job cannot be fast by failing. */
  readonly expect?: RegExp;
}

export interface Timing {
  readonly medianMs: number;
  readonly p99Ms: number;
}

const GNU_TIME = "/usr/bin/time";
const WARM_UP_RUNS = 2;

export function runOnce({ command, cwd, stdin, prepare, expect }: Job): number {
  prepare?.();
  const input = Buffer.from(stdin?.() ?? "\n");
  const env = { PATH: process.env.PATH, HOME: cwd };
  const start = performance.now();
  const { stdout, stderr } = Bun.spawnSync([...command], { cwd, env, stdin: input });
  const elapsedMs = performance.now() - start;
  if (expect && !expect.test(stdout.toString())) {
    throw new Error(`${command.slice(0, 4).join(" ")} did not print ${expect}: ${stdout.subarray(0, 500)}${stderr}`);
  }
  return elapsedMs;
}

export function summarise(timesMs: readonly number[]): Timing {
  const sorted = timesMs.toSorted((a, b) => a - b);
  return { medianMs: sorted[sorted.length >> 1], p99Ms: sorted[Math.ceil(sorted.length * 0.99) - 1] };
}

/** The jobs take turns, so that a noisy moment costs them all alike. */
export function timeInTurns(jobs: readonly Job[], runs: number): Timing[] {
  const rounds = Array.from({ length: Math.min(WARM_UP_RUNS, runs - 1) + runs }, () => jobs.map(runOnce)).slice(-runs);
  return jobs.map((_, index) => summarise(rounds.map((round) => round[index])));
}

/** From GNU time, where there is one: a child's own figure would include the memory of this process. */
export function peakMegabytes(job: Job, scratch: string): number | undefined {
  if (process.platform !== "linux" || !existsSync(GNU_TIME)) return undefined;
  const file = join(scratch, "peak.txt");
  runOnce({ ...job, command: [GNU_TIME, "-q", "-f", "%M", "-o", file, ...job.command] });
  return Number(readFileSync(file, "utf8")) / 1024;
}
