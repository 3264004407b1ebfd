import { HOOK_NAMES } from "../hosts/host.ts";
import { HOST_NAMES } from "../hosts/hosts.ts";
import type { Operation } from "../ops/operation.ts";
import { loadOperation, OPERATION_NAMES, TOOL_OPERATIONS } from "../ops/operations.ts";
import { type Parameter, parametersOf } from "./parameters.ts";

type Row = readonly [string, string];

const COMMON_ROWS: readonly Row[] = [
  ["-C DIR", "Run as if started in DIR"],
  ["--json", "Print the result as JSON"],
  ["-h, --help", "Show this help"],
];
const HOOK_SUMMARY = "What a host runs; soul install registers these";
const MCP_SUMMARY = "Serve the store to an agent over MCP, on standard input and output";

function table(rows: readonly Row[]): string {
  const width = Math.max(...rows.map(([name]) => name.length)) + 2;
  return rows.map(([name, text]) => `  ${name.padEnd(width)}${text}`).join("\n");
}

function spell({ flag, placeholder, shape }: Parameter): string {
  return [flag, placeholder, shape === "many" && !flag && "..."].filter(Boolean).join(" ");
}

function page(summary: string, usage: string, rows: readonly Row[], example: string): string {
  return `${summary}\n\nUsage: ${usage}\n\n${table([...rows, ...COMMON_ROWS])}\n\nExample:\n  ${example}`;
}

export function operationHelp(operation: Operation): string {
  const parameters = parametersOf(operation);
  const usage = parameters.map((parameter) => parameter.isRequired ? spell(parameter) : `[${spell(parameter)}]`);
  const rows = parameters.map((parameter): Row => [spell(parameter), parameter.description]);
  return page(operation.summary, ["soul", operation.name, ...usage].join(" "), rows, operation.example);
}

export function hookHelp(): string {
  return page(
    `${HOOK_SUMMARY}. A hook always exits 0`,
    `soul hook ${HOOK_NAMES.join("|")} [--host ${HOST_NAMES.join("|")}]`,
    [["--host HOST", "Read that host's payload and print its JSON. Without it: plain text, and no stdin"]],
    "soul hook session-start",
  );
}

export function mcpHelp(): string {
  return page(`${MCP_SUMMARY}. Its tools: ${TOOL_OPERATIONS.join(", ")}`, "soul mcp", [], "soul install --mcp");
}

/** Of the whole program, or of one group of commands such as `audit`. */
export async function overviewHelp(group?: string): Promise<string> {
  const names = OPERATION_NAMES.filter((name) => group === undefined || name.startsWith(`${group} `));
  const operations = await Promise.all(names.map(loadOperation));
  const rows = operations.map(({ name, summary }): Row => [name, summary]);
  return page(
    "A lasting identity and a deliberately written memory for a coding agent",
    "soul COMMAND [FLAGS]; soul COMMAND --help says more",
    [...rows, ...group === undefined ? [["hook", HOOK_SUMMARY] as const, ["mcp", MCP_SUMMARY] as const] : []],
    operations[0].example,
  );
}
