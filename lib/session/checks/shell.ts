const TOKEN = /(?:'[^']*'|"(?:[^"\\]|\\.)*"|\\.|[^\s;&|()'"\\])+|[;&|()\n]/gs;

/** The words of each simple command, unquoted, without assignments and redirections. */
export function simpleCommands(line: string): string[][] {
  const commands: string[][] = [[]];
  for (const token of line.split("<<")[0].replace(/\d?>&\d/g, "").match(TOKEN) ?? []) {
    const words = commands[commands.length - 1];
    if (/^[;&|()\n]$/.test(token)) commands.push([]);
    else if (words.length > 0 || !/^\w+=/.test(token)) words.push(token.replace(/["']/g, ""));
  }
  return commands.filter((words) => words.length > 0);
}
