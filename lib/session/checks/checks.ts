import { type CheckKind, MENTIONS_RUNNER } from "../../../patterns/checks.ts";
import { SETUP_FAILED } from "../../../patterns/summaries.ts";
import { isKilled, readEchoes } from "./echoes.ts";
import { proveChecks } from "./exit_status.ts";
import { type Check, planChecks } from "./plan.ts";
import { cleanOutput, readSummaries, showsPass, speaksFor } from "./summaries.ts";

export type { CheckKind };
export type Outcome = "passed" | "failed" | "unknown";

/** Whether a command line runs tests, a linter, a type checker or a build. Most lines cost one regex. */
export function isCheck(line: string): boolean {
  return MENTIONS_RUNNER.test(line) && planChecks(line).checks.length > 0;
}

/**
 * How each check in a command line ended, in order. `exitCode` is undefined for a background or killed run. The exit
 * code decides where the shell's grammar lets it, then the runner's summary; any doubt gives `unknown`. Never throws.
 */
export function judgeChecks(
  line: string,
  exitCode: number | undefined,
  output: string,
): { kind: CheckKind; outcome: Outcome }[] {
  if (!MENTIONS_RUNNER.test(line)) return [];
  const shown = cleanOutput(output);
  const plan = planChecks(line, shown.isCut ? Infinity : shown.text.split("\n").length);
  const { checks } = plan;
  if (checks.length === 0) return [];

  const wasKilled = exitCode !== undefined && isKilled(exitCode);
  const status = wasKilled ? undefined : exitCode;
  const echoed = readEchoes(plan, shown.text);
  // A shell can also fail for reasons of its own, so only exit code 0 may prove a pass.
  const proofs = proveChecks(plan, status === 0 ? 0 : undefined, echoed, false);
  const likely = proveChecks(plan, status, echoed, !SETUP_FAILED.test(shown.text));
  const readings = readSummaries(checks, shown);
  const isProven = (index: number): boolean => proofs[index].passed && !checks[index].isLenient;
  // A run that has not ended may have more packages to come.
  const settled = { ...shown, isCut: shown.isCut || status === undefined };
  const printsSummary = plan.quotesFiles ||
    plan.echoes.some(({ words }) =>
      readSummaries(checks, cleanOutput(words.slice(1).join(" "))).some(({ passEnds }) => passEnds.length > 0)
    );

  /** For each failure in the output, the checks that may have printed it. */
  const failures = readings.filter(({ hasFailed }) => hasFailed).map(({ summary }) => ({
    summary,
    suspects: checks.filter((check, index) => !isProven(index) && speaksFor(summary, check)),
  }));

  function judge(check: Check, index: number): Outcome {
    const own = readings.filter(({ summary }) => speaksFor(summary, check));
    if (isProven(index)) {
      if (check.kind !== "test") return "passed";
      // A task can swallow its runner's exit code, and most runners exit with 0 when they find no tests.
      const isBelied = failures.some(({ summary, suspects }) =>
        suspects.length === 0 && summary.tool !== "*" && speaksFor(summary, check)
      );
      const isEmpty = own.some((reading) => reading.isEmpty);
      return isBelied || isEmpty ? "unknown" : "passed";
    }
    const isAlone = checks.every((other) => other === check || other.command !== check.command);
    if (likely[index].failed && isAlone) return "failed";
    const isBlamed = failures.some(({ suspects }) => suspects.length === 1 && suspects[0] === check);
    if (isBlamed && !plan.quotesFiles) return "failed";

    const isTask = check.tool === "*";
    if (likely[index].failed || wasKilled || printsSummary || (isTask && status)) return "unknown";
    // If it may never have started, the summary may be that of a task before it.
    if (!likely[index].ran && checks.slice(0, index).some(({ tool }) => tool === "*")) return "unknown";
    return showsPass(check, checks, readings, settled) ? "passed" : "unknown";
  }

  return checks.map((check, index) => ({ kind: check.kind, outcome: judge(check, index) }));
}
