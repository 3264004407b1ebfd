// The commands that no other suite times, and the jobs that MCP and the library offer too.
import { rmSync } from "node:fs";
import { join } from "node:path";
import * as library from "../../lib/mod.ts";
import type { Bench } from "../bench.ts";
import { prose, seeded } from "../inputs.ts";
import { timeTool } from "../mcp.ts";
import { type Job, summarise, timeInTurns } from "../measure.ts";
import { wordAt } from "../notes.ts";
import { storeProject } from "./store.ts";

const RUNS = 50;

export async function interfaces(bench: Bench): Promise<void> {
  const count = bench.scaled(100);
  const cwd = storeProject(bench, count);
  await Bun.write(join(cwd, "IDENTITY.md"), `## Role\n\n${prose(1500, seeded(1))}`);
  const command = (line: string): Job => ({ command: [bench.soul, ...line.split(" ")], cwd, expect: /\S/ });
  const lines = [
    "--version",
    "--help",
    "rules list",
    "card --name Timing --url https://example.com",
    "install --dry-run claude",
    "curate",
  ];
  for (const line of lines) bench.compareToEmpty(`soul ${line}`, command(line), undefined, RUNS);
  const fresh = bench.project("fresh", {});
  const prepare = (): void =>
    ["soul.config.yaml", "SOUL.md", "IDENTITY.md", ".soul"].forEach((name) =>
      rmSync(join(fresh, name), { recursive: true, force: true })
    );
  bench.compareToEmpty("soul init", { ...command("init --yes --role Timing"), cwd: fresh, prepare }, undefined, RUNS);

  const runs = bench.scaled(RUNS);
  const env = { PATH: process.env.PATH, HOME: cwd };
  const query = wordAt(30);
  const jobs: { line: string; tool?: object; call?: () => Promise<unknown> }[] = [
    { line: "validate", tool: {}, call: () => library.validate({ cwd, env }) },
    { line: "load", call: () => library.load({ cwd, env }) },
    { line: "prompt", call: () => library.assemblePrompt({ cwd, env }) },
    { line: "facts", tool: {}, call: () => library.facts({ cwd, env }) },
    { line: `lookup ${query}`, tool: { query }, call: () => library.lookup(query, { cwd, env }) },
    { line: "primer", tool: {} },
    { line: "doctor", tool: {} },
    { line: "journal --title Timing Words", tool: { title: "Timing", text: "Words" } },
  ];
  for (const { line, tool, call } of jobs) {
    const [name] = line.split(" ");
    const against = { floorName: "the command", floor: timeInTurns([command(line)], runs)[0] };
    if (tool) {
      const own = await timeTool(bench.soul, cwd, name, () => tool, runs);
      bench.report({ name: `MCP ${name}, ${count} documents`, own, ...against });
    }
    if (!call) continue;
    const timesMs: number[] = [];
    for (let run = 0; run <= runs; run++) {
      const start = performance.now();
      await call();
      timesMs.push(performance.now() - start);
    }
    bench.report({ name: `Library ${name}, ${count} documents`, own: summarise(timesMs.slice(1)), ...against });
  }
}
