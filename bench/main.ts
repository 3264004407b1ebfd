// usage: deno task bench [--quick] [SUITE ...]
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { type Bench, createBench, type Row } from "./bench.ts";
import { audit } from "./suites/audit.ts";
import { doctor } from "./suites/doctor.ts";
import { facts, stop } from "./suites/facts.ts";
import { interfaces } from "./suites/interfaces.ts";
import { recall } from "./suites/recall.ts";
import { sessionStart } from "./suites/session_start.ts";
import { store } from "./suites/store.ts";
import { awkward, validate } from "./suites/validate.ts";

const SUITES: Record<string, (bench: Bench) => void | Promise<void>> = {
  "session-start": sessionStart,
  audit,
  validate,
  awkward,
  facts,
  stop,
  store,
  recall,
  doctor,
  interfaces,
};

function formatRow({ name, own, floorName, floor, target, megabytes, floorMegabytes }: Row): string {
  const ratio = own.medianMs / floor.medianMs;
  const memory = megabytes === undefined
    ? ""
    : `${megabytes.toFixed(0)} MB${floorMegabytes ? ` (${(megabytes / floorMegabytes).toFixed(2)}x)` : ""}`;
  const cells = [
    name,
    `${own.medianMs.toFixed(1)} / ${own.p99Ms.toFixed(1)}`,
    `${floorName}: ${floor.medianMs.toFixed(1)} / ${floor.p99Ms.toFixed(1)}`,
    `${ratio.toFixed(2)}x`,
    target === undefined ? "" : `${target}x${ratio > target ? ", missed" : ""}`,
    memory,
  ];
  return `| ${cells.join(" | ")} |`;
}

const args = process.argv.slice(2);
const chosen = args.filter((arg) => arg !== "--quick");
const scratch = mkdtempSync(join(tmpdir(), "soul-bench-"));
try {
  const bench = createBench(scratch, args.includes("--quick"), (row) => console.log(formatRow(row)));
  console.log(`${cpus().length} cores, ${cpus()[0].model}, ${process.platform}, Bun ${Bun.version}\n`);
  console.log("| Job | ms, median / p99 | Against | Ratio | Target | Peak memory |\n|---|---|---|---|---|---|");
  for (const name of chosen.length > 0 ? chosen : Object.keys(SUITES)) {
    if (!SUITES[name]) throw new Error(`There is no suite "${name}": choose from ${Object.keys(SUITES).join(", ")}`);
    await SUITES[name](bench);
    rmSync(join(scratch, "projects"), { recursive: true, force: true });
  }
} finally {
  rmSync(scratch, { recursive: true });
}
