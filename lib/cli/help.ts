import { type Command, COMMAND_NAMES, loadCommand } from "./commands.ts";
import { COMMON_PARAMETERS, type Parameter, parametersOf } from "./parameters.ts";

type HelpRow = readonly [string, string];

function table(rows: readonly HelpRow[]): string {
  const width = Math.max(...rows.map(([name]) => name.length)) + 2;
  return rows.map(([name, text]) => `  ${name.padEnd(width)}${text}`).join("\n");
}

function formatParameter({ flag, placeholder, shape }: Parameter): string {
  return [flag, placeholder, shape === "many" && !flag && "..."].filter(Boolean).join(" ");
}

const rowOf = (parameter: Parameter): HelpRow => [formatParameter(parameter), parameter.description];

function page(summary: string, usage: string, rows: readonly HelpRow[], example: string): string {
  const all = [...rows, ...COMMON_PARAMETERS.map(rowOf)];
  return `${summary}\n\nUsage: ${usage}\n\n${table(all)}\n\nExample:\n  ${example}`;
}

export function commandHelp(command: Command): string {
  const parameters = parametersOf(command);
  const usage = parameters.map((parameter) =>
    parameter.isRequired ? formatParameter(parameter) : `[${formatParameter(parameter)}]`
  );
  return page(command.summary, ["soul", command.name, ...usage].join(" "), parameters.map(rowOf), command.example);
}

/** The help for the whole program, or for one group of commands such as `audit`. */
export async function overviewHelp(group?: string): Promise<string> {
  const names = COMMAND_NAMES.filter((name) => group === undefined || name.startsWith(`${group} `));
  const commands = await Promise.all(names.map(loadCommand));
  const rows = commands.map(({ name, summary }): HelpRow => [name, summary]);
  return page(
    "A lasting identity and a deliberately written memory for a coding agent",
    "soul COMMAND [FLAGS]; soul COMMAND --help says more",
    group === undefined ? [...rows, ["--version", "Print the version"]] : rows,
    commands[0].example,
  );
}
