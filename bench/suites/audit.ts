import { hash } from "node:crypto";
import { chainText, createEntry, createEvent, GENESIS } from "../../lib/audit/entry.ts";
import type { Bench } from "../bench.ts";
import { ENABLED, profile, startPayload } from "../inputs.ts";

const LOG = ".run/soul-events.jsonl";

function chainOf(count: number): string {
  let previous = GENESIS;
  return Array.from({ length: count }, (_, index) => {
    const payload = {
      file_path: "SOUL.md",
      schema_version: "1.0",
      schema_mode: "warn",
      identity_for: "this-repo",
      outcome: index % 7 === 0 ? "schema-warning" : "surfaced",
      body_byte_size: 3000 + index % 100,
      missing_required_sections: [],
      prescriptive_section_hits: index % 7 === 0 ? ["Discipline"] : [],
      surface_byte_size: 2900,
      truncated: false,
      sanitization_signals: [],
    };
    const entry = createEntry(createEvent("soul.surface", payload, Date.now() - count + index), previous);
    previous = hash("sha256", chainText(entry));
    return `${JSON.stringify(entry)}\n`;
  }).join("");
}

export function audit(bench: Bench): void {
  let cwd = "";
  for (const count of [10_000, 100_000].map(bench.scaled)) {
    cwd = bench.project(`audit-${count}`, {
      "soul.config.yaml": ENABLED,
      "SOUL.md": profile(3000),
      [LOG]: chainOf(count),
    });
    bench.compare({
      name: `soul audit verify, ${count} events`,
      job: { command: [bench.soul, "audit", "verify"], cwd, expect: new RegExp(`^OK ${count} entries`) },
      floorName: "parse and hash",
      floor: { command: [bench.floor("parse_and_hash"), LOG], cwd, expect: new RegExp(`^${count}`) },
      runs: 10,
      target: 2,
    });
  }
  bench.compareToEmpty("Session start, appending to that log", {
    command: [bench.soul, "hook", "session-start", "--host", "claude"],
    cwd,
    stdin: () => startPayload(cwd),
    expect: /untrusted-content/,
  }, 2);
}
