// The summaries that runners print. Each pattern starts at the start of a line, and sees lines that are trimmed,
// limited in length and without colour codes.

import type { CheckKind } from "./checks.ts";

export interface Summary {
  readonly tool: string;
  /** The kinds of check whose outcome this summary can show. */
  readonly kinds: readonly CheckKind[];
  /**
   * Matches the whole of a clean summary, so that a filter cannot have dropped a line that reports failures. It needs
   * the `g` flag.
   */
  readonly passed?: RegExp;
  readonly failed: RegExp;
  /** Shows that no test ran, unless `ran` also matches. Without `ran`, `passed` is used for that. */
  readonly empty?: RegExp;
  readonly ran?: RegExp;
  /** Whether `passed` is printed for each package, so that only the whole output proves a pass. */
  readonly isPartial?: boolean;
}

const TEST = ["test"] as const;
const LINT = ["lint"] as const;
const ANY = ["test", "lint", "types", "build"] as const;

export const SUMMARIES: readonly Summary[] = [
  {
    tool: "node",
    kinds: TEST,
    passed: /^[#ℹ] (?:pass [1-9]\d*\n[#ℹ] fail 0\n[#ℹ] cancelled 0|tests ([1-9]\d*)\n[#ℹ] pass \1\n[#ℹ] fail 0)$/gm,
    failed: /^[#ℹ] (?:fail|cancelled) [1-9]/m,
    empty: /^[#ℹ] pass 0$/m,
  },
  {
    tool: "jest",
    kinds: TEST,
    passed: /^Test Suites: (?:\d+ skipped, )?\d+ passed.*\nTests: +(?:\d+ (?:skipped|todo), ){0,2}[1-9]\d* passed/gm,
    failed: /^(?:(?:Test Suites|Tests): +\d+ failed|Jest: .*threshold)/m,
    empty: /^(?:No tests found|Tests: +(?:\d+ (?:skipped|todo), ){0,2}\d+ total)/m,
  },
  {
    tool: "vitest",
    kinds: TEST,
    passed: /^Test Files +\d+ passed.*\nTests +[1-9]\d* passed.*\n(?:Type Errors +no errors\n)?Start at/gm,
    failed: /^(?:(?:Test Files|Tests|Type Errors) +\d+ failed|Errors +\d+ error|ERROR: Coverage for)/m,
    empty: /^(?:No test files found|Tests +(?:no tests|\d+ (?:skipped|todo)))/m,
  },
  {
    tool: "mocha",
    kinds: TEST,
    // Mocha prints its failures after this line, and they can be of any length.
    passed: /^[1-9]\d* passing \(\d+m?s?\)$/gm,
    failed: /^[1-9]\d* failing$/m,
    empty: /^0 passing/m,
    isPartial: true,
  },
  {
    tool: "bun",
    kinds: TEST,
    passed:
      /^[1-9]\d* pass\n(?:\d+ (?:skip|todo|filtered out)\n){0,3}0 fail\n(?:.*(?:expect\(\)|snapshot).*\n){0,2}Ran \d/gm,
    failed: /^[1-9]\d* (?:fail$|errors?\n(?:.*expect\(\).*\n)?Ran \d)/m,
    empty: /^0 pass$/m,
  },
  {
    tool: "deno",
    kinds: TEST,
    passed: /^ok \| [1-9]\d* passed.* \| 0 failed/gm,
    failed: /^(?:FAILED \| \d+ passed|error: Test failed)/m,
    empty: /^ok \| 0 passed/m,
  },
  { tool: "deno", kinds: ["types", "test", "build"], failed: /^error: Type checking failed/m },
  { tool: "deno", kinds: LINT, failed: /^(?:error: )?Found \d+ (?:problems?|not formatted file)/m },
  {
    tool: "playwright",
    kinds: TEST,
    passed: /^[1-9]\d* passed \([\d.]+m?s?\)$/gm,
    failed: /^[1-9]\d* (?:failed|interrupted)$/m,
    isPartial: true,
  },
  {
    tool: "pytest",
    kinds: TEST,
    passed:
      /^(?:=+ )?[1-9]\d* passed(?:, \d+ (?:skipped|deselected|xfailed|xpassed|warnings?|rerun|subtests passed)){0,7} in [\d.]+s/gm,
    failed:
      /^(?:(?:=+ )?(?:\d+ \w+, ){0,7}[1-9]\d* (?:failed|errors?)(?:, \d+ [a-z ]+){0,7} in [\d.]+s|FAIL Required test coverage)/m,
    empty: /^(?:=+ )?(?:no tests ran|\d+ (?:skipped|deselected|warnings?)(?:, \d+ \w+){0,3}) in [\d.]+s/m,
  },
  {
    tool: "unittest",
    kinds: TEST,
    passed: /^Ran ([1-9]\d*) tests? in [\d.]+s\n\nOK(?: \((?!skipped=\1\)).*\))?$/gm,
    failed: /^FAILED \((?:failures|errors|unexpected successes)=/m,
    empty: /^Ran (?:0 tests|(\d+) tests? in [\d.]+s\n\nOK \(skipped=\1\))/m,
  },
  {
    tool: "cargo",
    kinds: TEST,
    passed:
      /^(?:test result: ok\. [1-9]|Summary \[.{1,16}\] \d+ tests? run: [1-9]\d* passed(?!.*(?:failed|timed out)))/gm,
    failed: /^(?:test result: FAILED|error: (?:(?:doc)?test(?: run)?|\d+ targets?) failed)/m,
    empty: /^test result: ok\. 0 passed/m,
    isPartial: true,
  },
  { tool: "cargo", kinds: ANY, failed: /^error: could not compile /m },
  // The test profile also finishes before any test has run.
  {
    tool: "cargo",
    kinds: ["lint", "types", "build"],
    passed: /^Finished .* target\(s\) in /gm,
    failed: /^(?:error: failed to |Diff in )/m,
  },
  {
    tool: "go",
    kinds: TEST,
    passed: /^ok +\t?\S+\s+(?:[\d.]+s|\(cached\))(?!.*no tests to run)/gm,
    failed: /^(?:FAIL(?:\t.*)?$|--- FAIL: )/m,
    empty: /^(?:\?|ok) .*\[no test/m,
    isPartial: true,
  },
  { tool: "go", kinds: ["lint", "build"], failed: /^(?:vet: )?\S+\.go:\d+:\d+: /m },
  {
    tool: "maven",
    kinds: ANY,
    passed: /^\[INFO\] BUILD SUCCESS$/gm,
    failed:
      /^\[(?:INFO|ERROR)\] (?:BUILD FAILURE|Failed to execute goal|Tests run: \d+, Failures: (?:[1-9]|0, Errors: [1-9]))/m,
    empty: /^\[\w+\] (?:No tests to run|Tests are skipped|Tests run: 0,)/m,
    ran: /^(?:\[\w+\] )?Tests run: [1-9]/m,
  },
  {
    tool: "gradle",
    kinds: ANY,
    passed: /^BUILD SUCCESSFUL in /gm,
    failed: /^(?:BUILD FAILED in |FAILURE: Build |\d+ tests completed, \d+ failed)/m,
    empty: /^> Task \S*:test (?:NO-SOURCE|SKIPPED)/m,
    ran: /^> Task \S*:test(?: UP-TO-DATE| FROM-CACHE)?$/m,
  },
  {
    tool: "dotnet",
    kinds: TEST,
    passed: /^(?:Passed! +- Failed: +0, Passed: +[1-9]|Test summary: total: \d+, failed: 0, succeeded: [1-9])/gm,
    failed: /^(?:Failed! +- Failed:|Test summary: total: \d+, failed: [1-9]|Test Run (?:Failed|Aborted))/m,
    empty: /^No test (?:is available|matches)/m,
    isPartial: true,
  },
  { tool: "dotnet", kinds: ["build"], passed: /^Build succeeded/gm, failed: /^Build (?:FAILED|failed with)/m },
  {
    tool: "rspec",
    kinds: TEST,
    passed: /^[1-9]\d* examples?, 0 failures(?:, \d+ pending)?$/gm,
    failed: /^\d+ examples?, (?:[1-9]\d* failure|.*errors? occurred)/m,
    empty: /^0 examples/m,
  },
  {
    tool: "phpunit",
    kinds: TEST,
    passed: /^OK \([1-9]\d* tests?, /gm,
    failed: /^(?:FAILURES|ERRORS)!$/m,
    empty: /^No tests executed/m,
  },
  {
    tool: "ctest",
    kinds: TEST,
    passed: /^100% tests passed, 0 tests failed out of [1-9]/gm,
    failed: /^\d+% tests passed, [1-9]/m,
    empty: /^No tests were found/m,
  },
  { tool: "tsc", kinds: ["types", "build"], failed: /^(?:\S+(?::| -) )?error TS\d+: /m },
  { tool: "eslint", kinds: LINT, failed: /^(?:✖ \d+ problems? \([1-9]|ESLint found too many warnings)/m },
  {
    tool: "prettier",
    kinds: LINT,
    passed: /^All matched files use Prettier code style!/gm,
    failed: /^(?:\[warn\] Code style issues|\[error\] )/m,
  },
  {
    tool: "ruff",
    kinds: LINT,
    passed: /^(?:All checks passed!|\d+ files? already formatted)$/gm,
    failed: /^(?:Found \d+ errors?(?:\.$| \(\d+ fixed, [1-9])|\d+ files? would be reformatted)/m,
  },
  {
    tool: "mypy",
    kinds: ["types"],
    passed: /^Success: no issues found in [1-9]/gm,
    failed: /^Found \d+ errors? in \d+ files? \(/m,
  },
  {
    tool: "pyright",
    kinds: ["types"],
    passed: /^0 errors, 0 warnings, /gm,
    failed: /^[1-9]\d* errors?, \d+ warnings?, /m,
  },
  { tool: "vite", kinds: ["build"], passed: /^✓ built in /gm, failed: /^error during build:/m },
  // What task runners print when a task fails.
  {
    tool: "*",
    kinds: ANY,
    failed:
      /^(?:g?make(?:\[\d+\])?: \*\*\* (?!.*\(ignored\))|npm (?:error|ERR!) (?:Lifecycle script|Missing script|Test failed|code ELIFECYCLE)|\[?(?:ELIFECYCLE|ERR_PNPM_RECURSIVE_\w+)\b|error Command failed with exit code|error: (?:script ".*" exited with|[Rr]ecipe .* failed))/m,
  },
];

/** After a clean summary, a sign that something went wrong all the same. */
export const TROUBLE =
  /(?<!\b(?:0|no) )\b(?:errors?|err|fail(?:ed|ures?|ing)?|fatal|panic(?:ked)?|traceback|exception|killed|terminated|aborted|segmentation|not found|cannot|problems?|threshold|timed out)\b(?!:? +0\b)|[a-z]Error\b|[✖✗×]|^\[warn\]/im;

/** Anywhere in the output, a sign that the run stopped short. */
export const INTERRUPTED =
  /^(?:!+ (?:KeyboardInterrupt|Interrupted|_pytest)|Terminated$|Killed$|error(?:\[E\d+\])?: (?:could not|process didn't))/m;

/** The marks that hosts leave where they drop part of a long output. */
export const TRUNCATED =
  /\d (?:lines|characters|chars|tokens|bytes) (?:truncated|omitted)|omitted \d|output (?:truncated|too large)|\[truncated|content truncated/i;

/** A shell's complaint about a step before the check. */
export const SETUP_FAILED =
  /^(?:\S+: ){0,2}(?:line \d+: |\d+: )?(?:(?:\S+:)?(?:cd|pushd|source|mkdir|cat|tee|tail|head):|\S+: No such file or directory$|syntax error|unexpected EOF)/m;
