import { hash } from "node:crypto";
import { SoulError } from "../base/errors.ts";
import { entryExists, withFile } from "../base/files.ts";
import type { Finding, Severity } from "../base/finding.ts";
import { parseObject } from "../base/json.ts";
import { readLines } from "../base/lines.ts";
import { plural } from "../base/printable.ts";
import { readVariable, type Runtime } from "../base/runtime.ts";
import { inspectFile } from "../state/files.ts";
import { GENESIS, isOutsideChain, parseEntry } from "./entry.ts";
import { createSignatureChecker } from "./keys.ts";
import { headOf, listPending, listSegments, readHead, tornOf } from "./layout.ts";

export interface Verification {
  /** The number of entries in the live log. */
  readonly entries: number;
  readonly signed: number;
  readonly archived: number;
  readonly findings: readonly Finding[];
}

// Stop reporting after this many faults, because more would only bury the first one.
const MAX_FAULTS = 100;

function verifySegment(runtime: Runtime, path: string, shown: string): Omit<Verification, "archived"> {
  const checkSignature = readVariable(runtime, "LOA_AUDIT_VERIFY_SIGS") === "0"
    ? undefined
    : createSignatureChecker(runtime);
  const findings: Finding[] = [];
  let [line, entries, signed] = [0, 0, 0];
  const report = (rule: string, message: string, severity: Severity = "error"): void => {
    if (findings.filter((finding) => finding.severity === severity).length >= MAX_FAULTS) return;
    findings.push({ path: shown, line: Math.max(1, line), column: 1, rule: `audit/${rule}`, severity, message });
  };

  // Read the head before the log, because a writer may append to the log in between.
  const head = readHead(path);
  let hasHead = head === undefined;
  let wasSigned = false;
  let expected: string | undefined = GENESIS;
  withFile(path, (descriptor, size) => {
    for (const { bytes, complete } of readLines(descriptor, 0, size)) {
      line++;
      const text = bytes.toString();
      if (isOutsideChain(text)) continue;
      const parsed = parseEntry(text);
      if (!parsed) {
        const torn = complete ? "" : ": the line is torn, and the next write will set it aside";
        report("unreadable", parseObject(text) ? "missing prev_hash" : `not valid JSON${torn}`);
        expected = undefined;
        continue;
      }
      const { entry, chained } = parsed;
      entries++;
      if (expected !== undefined && entry.prev_hash !== expected) {
        report("broken-chain", "prev_hash mismatch: the entry before this one was edited, removed or added");
      }
      if (checkSignature && (entry.signature !== undefined || entry.signing_key_id !== undefined)) {
        const fault = checkSignature(entry, chained);
        if (fault) report("signature", fault);
        else signed++;
      } else if (checkSignature && wasSigned) {
        report("unsigned", `line ${line} is not signed, though the entry before it is`, "advice");
      }
      wasSigned = entry.signature !== undefined;
      expected = hash("sha256", chained);
      hasHead ||= expected === head;
    }
  }, shown);
  if (!hasHead) report("cut-tail", `the last entry written, recorded in ${headOf(shown)}, was cut or edited`);
  if (entryExists(tornOf(path))) report("torn", `a torn line was set aside in ${tornOf(shown)}`, "advice");
  return { entries, signed, findings };
}

/** Checks links, signatures and the recorded head of a log and of its archived segments. */
export function verifyLog(runtime: Runtime, log: string, shown: string): Verification {
  const segments = listSegments(log).filter(inspectFile);
  if (!entryExists(log) && !entryExists(headOf(log)) && segments.length === 0) {
    throw new SoulError("input", "file missing: nothing has been logged there yet", { path: shown });
  }
  const archive = segments.map((path) => verifySegment(runtime, path, shown + path.slice(log.length)));
  const live = verifySegment(runtime, log, shown);
  const findings = [...archive, live].flatMap((segment) => segment.findings);
  const waiting = listPending(log).length;
  if (waiting > 0) {
    const message = `${plural(waiting, "event waits", "events wait")} for the next writer`;
    findings.push({ path: shown, line: 1, column: 1, rule: "audit/pending", severity: "advice", message });
  }
  return { ...live, archived: archive.reduce((sum, { entries }) => sum + entries, 0), findings };
}
