import { simpleCommands } from "./shell.ts";

export type CheckKind = "test" | "lint" | "types" | "build";
export type Outcome = "passed" | "failed" | "unknown";

const TEST = /^(?:(?:npm|pnpm|yarn|bun|deno|cargo|go|make) (?:run )?test|node --test|pytest)\b/;

export function isCheck(line: string): boolean {
  return line.includes("test") && judgeChecks(line, undefined, "").length > 0;
}

export function judgeChecks(
  line: string,
  exitCode: number | undefined,
  _output: string,
): { kind: CheckKind; outcome: Outcome }[] {
  const isHidden = exitCode === undefined || /[;|\n]|&$/.test(line);
  const outcome = isHidden ? "unknown" : exitCode === 0 ? "passed" : "failed";
  return simpleCommands(line).filter((words) => TEST.test(words.join(" "))).map(() => ({ kind: "test", outcome }));
}
