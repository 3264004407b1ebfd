import { rmSync } from "node:fs";
import { join } from "node:path";
import { type Bench, writeFiles } from "../bench.ts";
import { type Job, peakMegabytes, runOnce, timeInTurns } from "../measure.ts";
import { writeTranscript } from "../transcripts.ts";

const MB = 1_000_000;
const STORE = { ".soul/index.md": "# Memory\n", "README.md": "# Demo\n" };

export function commitAll(cwd: string): void {
  Bun.spawnSync(["git", "add", "-A"], { cwd });
  Bun.spawnSync([
    "git",
    "-c",
    "user.name=Dev",
    "-c",
    "user.email=dev@example.com",
    "-c",
    "gc.auto=0",
    "commit",
    "-qm",
    "Start",
  ], { cwd });
}

export function facts(bench: Bench): void {
  const cwd = bench.project("facts", STORE);
  commitAll(cwd);
  const path = join(cwd, ".git", "transcript.jsonl");
  const job: Job = { command: [bench.soul, "facts", "--transcript", path], cwd, expect: /tests passed/ };
  for (const host of ["claude", "codex", "gemini"]) {
    writeTranscript(path, host, 0.1 * MB, cwd);
    bench.compareToEmpty(`soul facts, ${host}, one short session`, job, undefined, 100);
    for (const size of [100, 1000].map(bench.scaled)) {
      writeTranscript(path, host, size * MB, cwd);
      const floor = { command: [bench.floor("parse_lines"), path], cwd };
      const name = `soul facts, ${host}, ${size} MB`;
      if (size <= 100) bench.compare({ name, job, floorName: "parse every line", floor, runs: 5, target: 0.5 });
      else bench.compare({ name, job, floorName: "wc -l", floor: { command: ["wc", "-l", path], cwd }, runs: 1 });
    }
  }
  rmSync(path);
}

/** The hook's worst steady state: commands ran and nothing changed, so it has to ask git after every turn. */
export function stop(bench: Bench): void {
  for (const [files, size] of [[10, 0.1], [10, 100], [50_000, 100]].map((pair) => pair.map(bench.scaled))) {
    const cwd = bench.project(`stop-${files}-${size}`, STORE);
    writeFiles(
      cwd,
      Object.fromEntries(Array.from({ length: files }, (_, index) => [`src/${index % 500}/${index}.ts`, `${index}\n`])),
    );
    commitAll(cwd);
    const transcript_path = join(cwd, ".git", "transcript.jsonl");
    writeTranscript(
      transcript_path,
      "claude",
      size * MB,
      cwd,
      (text) => text.replace(/"name":"(?:Edit|Write)"/g, '"name":"Read"'),
    );
    const stdin = (): string => JSON.stringify({ session_id: "one", transcript_path, cwd, hook_event_name: "Stop" });
    const job: Job = { command: [bench.soul, "hook", "stop", "--host", "claude"], cwd, stdin, expect: /^$/ };
    // Git trusts its index only for files that are older than it.
    Bun.sleepSync(1100);
    Bun.spawnSync(["git", "status"], { cwd });
    runOnce(job);
    const floors = [{ command: [bench.floor("empty")], cwd, stdin }, { command: ["git", "status"], cwd }];
    const [own, empty, status] = timeInTurns([job, ...floors], bench.scaled(files > 1000 ? 20 : 200));
    bench.report({
      name: `Stop hook, caught up, ${size} MB transcript, ${files} files`,
      own,
      floorName: "4 empty + 3 git status",
      floor: { medianMs: 4 * empty.medianMs + 3 * status.medianMs, p99Ms: 4 * empty.p99Ms + 3 * status.p99Ms },
      target: 1,
      megabytes: peakMegabytes(job, join(cwd, ".git")),
    });
  }
}
