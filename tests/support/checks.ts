import { createJudge } from "../../lib/session/checks/checks.ts";

export const judgeChecks = (line, exitCode, output) => createJudge(line)?.(exitCode, output) ?? [];
