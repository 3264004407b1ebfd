import { type Entry, parseEntry } from "../audit/entry.ts";
import { listSegments } from "../audit/layout.ts";
import { locateLog } from "../audit/target.ts";
import { withFile } from "../base/files.ts";
import { readLinesBackward } from "../base/lines.ts";
import { printable } from "../base/printable.ts";
import { count } from "../base/schema.ts";
import { openProject } from "../project/project.ts";
import { inspectFile } from "../state/files.ts";
import { defineOperation, optional, word } from "./operation.ts";

const DEFAULT_LIMIT = 50;

function describe({ ts_utc, event_type, payload }: Entry): string {
  const { outcome, file_path, missing_required_sections, prescriptive_section_hits, truncated } = Object(payload);
  const listed = (label: string, names: unknown): string =>
    Array.isArray(names) && names.length > 0 ? `${label}: ${names.join(", ")}` : "";
  const details = [listed("missing", missing_required_sections), listed("rules in", prescriptive_section_hits)];
  return printable(
    [ts_utc, event_type, outcome, file_path, ...details, truncated && "truncated"].filter(Boolean).join("  "),
  );
}

export const auditLog = defineOperation({
  name: "audit log",
  summary: "Show the newest audit events, oldest first",
  example: "soul audit log --limit 5",
  effect: "operator",
  input: {
    log: optional(word, "LOG", "The log. Default: the project's own"),
    limit: optional(count, "N", `How many events. Default: ${DEFAULT_LIMIT}`),
  },
  positionals: ["log"],
  run({ log: argument, limit = DEFAULT_LIMIT }, call) {
    const { log } = locateLog(openProject(call), call.cwd, argument);
    const entries: Entry[] = [];
    for (const path of [log, ...listSegments(log).filter(inspectFile).reverse()]) {
      withFile(path, (descriptor, size) => {
        for (const { bytes } of readLinesBackward(descriptor, size)) {
          if (entries.length >= limit) return;
          const entry = parseEntry(bytes.toString())?.entry;
          if (entry) entries.push(entry);
        }
      });
    }
    return { entries: entries.reverse() };
  },
  text: ({ entries }) => entries.map(describe).join("\n") || "No events.",
});
