import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { BINARY, compile } from "../scripts/compile.ts";
import { type Job, peakMegabytes, timeInTurns, type Timing } from "./measure.ts";

export interface Row {
  readonly name: string;
  readonly own: Timing;
  readonly floorName: string;
  readonly floor: Timing;
  /** The highest ratio of medians that meets the goal. */
  readonly target?: number;
  readonly megabytes?: number;
  readonly floorMegabytes?: number;
}

export interface Comparison {
  readonly name: string;
  readonly job: Job;
  readonly floorName: string;
  readonly floor: Job;
  readonly runs: number;
  readonly target?: number;
}

/** What a suite works with. */
export interface Bench {
  /** A quick run only shows that the benchmarks work: it has a tenth of the input and few runs. */
  readonly isQuick: boolean;
  readonly soul: string;
  scaled(size: number): number;
  /** A new project in the scratch folder. */
  project(name: string, files: Readonly<Record<string, string>>): string;
  /** The path of a program from bench/floors/, built as soul is. */
  floor(name: string): string;
  compare(comparison: Comparison): void;
  /** Compares with an empty binary that gets the same input. */
  compareToEmpty(name: string, job: Job, target?: number, runs?: number): void;
  report(row: Row): void;
}

export function writeFiles(root: string, files: Readonly<Record<string, string>>): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
}

export function createBench(scratch: string, isQuick: boolean, report: (row: Row) => void): Bench {
  // How a binary was written changes how fast the kernel maps it, so all are copied alike, as an installer would.
  const install = (from: string, name: string): string => {
    writeFileSync(join(scratch, name), readFileSync(from), { mode: 0o755 });
    return join(scratch, name);
  };
  const floors = new Map<string, string>();
  const bench: Bench = {
    isQuick,
    report,
    soul: install(BINARY, "soul"),
    scaled: (size) => isQuick ? Math.ceil(size / 10) : size,
    project(name, files) {
      const root = join(scratch, "projects", name);
      mkdirSync(root, { recursive: true });
      Bun.spawnSync(["git", "init", "-qb", "main"], { cwd: root });
      writeFiles(root, files);
      return root;
    },
    floor(name) {
      if (!floors.has(name)) {
        compile(`bench/floors/${name}.ts`, join(scratch, "built"));
        floors.set(name, install(join(scratch, "built"), name));
      }
      return floors.get(name)!;
    },
    compare({ name, job, floorName, floor: floorJob, runs, target }) {
      const [own, floor] = timeInTurns([job, floorJob], bench.scaled(runs));
      const [megabytes, floorMegabytes] = [job, floorJob].map((one) => peakMegabytes(one, scratch));
      report({ name, own, floorName, floor, target, megabytes, floorMegabytes });
    },
    compareToEmpty(name, job, target, runs = 300) {
      const floor = { command: [bench.floor("empty")], cwd: job.cwd, stdin: job.stdin };
      bench.compare({ name, job, floorName: "empty binary", floor, runs, target });
    },
  };
  return bench;
}
