import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Bench } from "../bench.ts";
import { type Job, runOnce, summarise } from "../measure.ts";
import { storeProject } from "./store.ts";

const NOTE = "# The sign\n\nThe odd sign in `src/math.js` stays. Without it: `Error: harmonic table is stale`.\n";
const OUTPUT = Array.from({ length: 60 }, (_, index) => `ok ${index} - rounds height ${index} to centimetres`).join(
  "\n",
);
const SILENCE = /^$/;

/** Every hook of a session of 100 tool calls in five turns: 50 reads, 20 edits and 30 commands. */
function timeSession(bench: Bench, cwd: string, count: number): void {
  const transcript_path = join(cwd, ".git/transcript.jsonl");
  writeFileSync(transcript_path, "");
  const callsOf = (index: number): [string, object][] => {
    const file_path = index === 7 ? "src/math.js" : `src/file${index}.js`;
    const edit = { tool_name: "Edit", tool_input: { file_path, old_string: "a", new_string: "b" } };
    const other = index % 10 < 7
      ? { tool_name: "Read", tool_input: { file_path } }
      : { tool_name: "Bash", tool_input: { command: "npm test | tail" }, tool_response: { stdout: OUTPUT } };
    const own: [string, object][] = index % 10 < 2 ? [["pre-write", edit], ["recall", edit]] : [["recall", other]];
    return index % 20 === 19 ? [...own, ["stop", {}]] : own;
  };
  const calls = [
    ["identity", {}],
    ["session-start", {}],
    ...Array.from({ length: 100 }, (_, index) => callsOf(index)).flat(),
  ] as const;
  const empty = bench.floor("empty");
  const rounds = Array.from({ length: bench.scaled(10) }, (_, round) => {
    const times = calls.map(([hook, fields]) => {
      const stdin = (): string => JSON.stringify({ session_id: `whole-${round}`, cwd, transcript_path, ...fields });
      return [[bench.soul, "hook", hook, "--host", "claude"], [empty]].map((command) =>
        runOnce({ command, cwd, stdin })
      );
    });
    return [0, 1].map((side) => times.reduce((sum, pair) => sum + pair[side], 0));
  });
  const [own, floor] = [0, 1].map((side) => summarise(rounds.map((round) => round[side])));
  const name = `All ${calls.length} hooks of a session of 100 tool calls, ${count} documents`;
  bench.report({ name, own, floorName: "as many empty binaries", floor });
}

export function recall(bench: Bench): void {
  for (const count of [100, bench.scaled(10_000)]) {
    const cwd = storeProject(bench, count);
    writeFileSync(join(cwd, ".soul/sign.md"), NOTE);
    let agents = 0;
    const after = (host: string, tool_name: string, tool_input: object, expect: RegExp): Job => ({
      command: [bench.soul, "hook", "recall", "--host", host],
      cwd,
      // Each run is another subagent, so that it has not been told yet.
      stdin: () =>
        JSON.stringify({
          session_id: "one",
          agent_id: `${agents++}`,
          cwd,
          tool_name,
          tool_input,
          tool_response: OUTPUT,
        }),
      expect,
    });
    const quiet = after("claude", "Read", { file_path: "src/other.js" }, SILENCE);
    // A large store is indexed over several calls.
    for (let call = 0; call < 10; call++) runOnce(quiet);
    const jobs: [string, Job, number][] = [
      ["nothing to say of a read", quiet, 2],
      ["nothing to say of a shell read", after("codex", "Bash", { command: "sed -n 1,80p src/other.js" }, SILENCE), 2],
      ["nothing to say of a test run", after("codex", "Bash", { command: "npm test" }, SILENCE), 2],
      ["a match", after("claude", "Read", { file_path: "src/math.js" }, /odd sign/), 3],
    ];
    for (const [name, job, target] of jobs) bench.compareToEmpty(`Recall, ${name}, ${count} documents`, job, target);
    timeSession(bench, cwd, count);
  }
}
