import { INTERRUPTED, SUMMARIES, type Summary, TROUBLE, TRUNCATED } from "../../../patterns/summaries.ts";
import { matchesOf } from "../../base/matches.ts";
import type { Check } from "./plan.ts";

export interface Output {
  /** The lines, trimmed and without colour codes. */
  readonly lines: readonly string[];
  readonly text: string;
  /** Whether we or the host left a part out. */
  readonly isCut: boolean;
}

/** What one runner's patterns found. */
export interface SummaryReading {
  readonly summary: Summary;
  /** Where each clean summary ends. */
  readonly passEnds: readonly number[];
  readonly hasFailed: boolean;
  readonly isEmpty: boolean;
}

const END_CHARS = 32 * 1024;
const MAX_LINE_CHARS = 300;
const COLOUR = /\x1b(?:\[[\d;?]{0,32}[A-Za-z]|\(B)/g;

/** The first and last 32 KB, in whole lines, since half a line may read as a different one. */
function endsOf(output: string): string {
  const [head, tail] = [output.slice(0, END_CHARS), output.slice(-END_CHARS)];
  const afterBreak = tail.indexOf("\n");
  return `${head.slice(0, head.lastIndexOf("\n") + 1)}…${afterBreak < 0 ? "" : tail.slice(afterBreak)}`;
}

function cleanLines(text: string): string[] {
  const plain = withoutColour(text);
  return plain.split(plain.includes("\r") ? /\r\n?|\n/ : "\n").map((line) => line.trim().slice(0, MAX_LINE_CHARS));
}

/** The output is cleaned on first use, because it is often not needed when the exit code decides. */
export function cleanOutput(output: string): Output {
  const isLong = output.length > 2 * END_CHARS;
  let lines: string[] | undefined;
  let text: string | undefined;
  let isCut: boolean | undefined;
  return {
    get lines() {
      return lines ??= cleanLines(isLong ? endsOf(output) : output);
    },
    get text() {
      return text ??= this.lines.join("\n");
    },
    get isCut() {
      return isCut ??= isLong || TRUNCATED.test(this.text);
    },
  };
}

export function appliesTo({ tool, kinds }: Summary, check: Check): boolean {
  return kinds.includes(check.kind) && (check.tool === "*" || check.tool === tool);
}

/** The summaries that one of the checks could have printed. */
export function summariesOf(checks: readonly Check[]): Summary[] {
  return SUMMARIES.filter(({ tool }) => checks.some((check) => check.tool === "*" || check.tool === tool));
}

/**
 * Returns a reading for each summary whose patterns matched. The patterns are tried one by one because the build
 * compiles each to machine code, which is many times faster than one pattern joined at run time.
 */
export function readSummaries(summaries: readonly Summary[], { text }: Output): SummaryReading[] {
  const readings: SummaryReading[] = [];
  for (const summary of summaries) {
    const passes = summary.passed ? matchesOf(summary.passed, text) : [];
    const hasFailed = summary.failed.test(text);
    const isEmpty = Boolean(summary.empty?.test(text)) && !(summary.ran?.test(text) ?? passes.length > 0);
    if (passes.length === 0 && !hasFailed && !isEmpty) continue;
    readings.push({ summary, passEnds: passes.map((match) => match.index + match[0].length), hasFailed, isEmpty });
  }
  return readings;
}

/** Whether the output holds a clean summary of this check, and nothing that could hide or undo it. */
export function showsPass(
  check: Check,
  checks: readonly Check[],
  readings: readonly SummaryReading[],
  output: Output,
  hasEnded: boolean,
): boolean {
  const isTask = check.tool === "*";
  if (check.isRepeated || check.view === "none" || INTERRUPTED.test(output.text)) return false;
  // A task may have more steps than the one that printed, and any of them may be what failed.
  if (isTask && check.view === "some") return false;
  if (readings.some(({ summary, hasFailed }) => hasFailed && (isTask || summary.tool === check.tool))) return false;
  // A run that has not ended may have more packages to come.
  const isWhole = check.view === "whole" && hasEnded && !output.isCut;
  // A coverage threshold can fail a run whose summary is clean, in a line that the filter dropped.
  if (!isWhole && check.command.words.some((word) => word.includes("fail-under"))) return false;
  return readings.some(({ summary, passEnds, isEmpty }) => {
    if (passEnds.length === 0 || !appliesTo(summary, check) || (isEmpty && check.kind === "test")) return false;
    if ((summary.isPartial || check.isMany) && !isWhole) return false;
    // If several commands print the same kind of summary, each must be known to print exactly one, and all must be
    // clean.
    const sharers = checks.filter((other) => other.view !== "none" && appliesTo(summary, other));
    const commands = new Set(sharers.map(({ command }) => command));
    const printsOne = (other: Check): boolean => other.tool !== "*" && !other.isMany && !other.isRepeated;
    if (commands.size > 1 && (summary.isPartial || passEnds.length !== commands.size || !sharers.every(printsOne))) {
      return false;
    }
    // If a later check follows, errors after this runner's final summary belong to that check.
    if (!isTask && !summary.isPartial && checks.at(-1)?.command !== check.command) return true;
    return !TROUBLE.test(output.text.slice(passEnds[check.isMany ? 0 : passEnds.length - 1]));
  });
}

export function withoutColour(text: string): string {
  return text.includes("\x1b") ? text.replace(COLOUR, "") : text;
}
