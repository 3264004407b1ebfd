import { appendFileSync } from "node:fs";
import { join } from "node:path";
import type { Bench } from "../bench.ts";
import { ENABLED, profile, prose, seeded, startPayload } from "../inputs.ts";
import { type Job, runOnce } from "../measure.ts";

const WRAPPED = /untrusted-content/;

export function sessionStart(bench: Bench): void {
  const hookIn = (cwd: string, host = "claude", event?: string): Job => ({
    command: [bench.soul, "hook", "session-start", "--host", host],
    cwd,
    stdin: () => startPayload(cwd, event),
    expect: WRAPPED,
  });
  const edit = (cwd: string) => (): void => appendFileSync(join(cwd, "SOUL.md"), "\n");

  const cwd = bench.project("usual", {
    "soul.config.yaml": `${ENABLED}context: { identityPath: IDENTITY.md }\n`,
    "SOUL.md": profile(3000),
    "IDENTITY.md": prose(1500, seeded(1)),
  });
  bench.compareToEmpty("Session start, Claude Code, 3 KB profile", hookIn(cwd), 2);
  bench.compareToEmpty("Session start, Codex", hookIn(cwd, "codex"), 2);
  bench.compareToEmpty("Session start, Gemini's first prompt", hookIn(cwd, "gemini", "BeforeAgent"), 2);
  const laterPrompt = { ...hookIn(cwd, "gemini"), stdin: () => startPayload(cwd, "BeforeAgent", "known") };
  runOnce(laterPrompt);
  bench.compareToEmpty("Gemini's later prompts", { ...laterPrompt, expect: /^$/ }, 2);
  bench.compareToEmpty("Session start, first run after an edit", { ...hookIn(cwd), prepare: edit(cwd) });

  const large = bench.project("large", { "soul.config.yaml": ENABLED, "SOUL.md": profile(200_000) });
  bench.compareToEmpty("Session start, 200 KB profile", hookIn(large), 2);
  bench.compareToEmpty(
    "Session start, 200 KB profile, after an edit",
    { ...hookIn(large), prepare: edit(large) },
    undefined,
    50,
  );

  // Git compresses these to a few hundred kilobytes.
  const days = Array.from({ length: 12 }, (_, day) => `.soul/journal/2020-12-${10 + day}.md`);
  const awkward = bench.project(
    "awkward-journal",
    Object.fromEntries(days.map((day) => [day, "\u200b ".repeat(bench.scaled(2e6))])),
  );
  bench.compareToEmpty(
    "Session start, twelve day files of 8 MB of invisible text, after an edit",
    { ...hookIn(awkward), prepare: () => appendFileSync(join(awkward, days.at(-1)!), "x") },
    undefined,
    10,
  );

  const identity = {
    ...hookIn(cwd),
    command: [bench.soul, "hook", "identity", "--host", "claude"],
    expect: /## Identity/,
  };
  bench.compareToEmpty("Identity hook", identity, 2);
  bench.compareToEmpty("soul prompt", { command: [bench.soul, "prompt"], cwd, expect: /## Identity/ }, 2.5);
  for (const command of ["validate", "load", "status"]) {
    bench.compareToEmpty(`soul ${command}, 3 KB profile`, { command: [bench.soul, command], cwd, expect: /\S/ });
  }
}
