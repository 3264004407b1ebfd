// Which files a shell command plainly shows or edits.
import { isAbsolute, join } from "node:path";
import { programOf, unwrap } from "./runners.ts";
import { simpleCommands } from "./shell.ts";

export interface ShellReading {
  /** From the folder in which the command started. */
  readonly files: readonly string[];
  /** Whether all its output is the text of files, or their names. */
  readonly isPlainRead: boolean;
}

const SHOWS_FILES = /^(?:cat|head|tail|sed|nl|bat|less|more|tac|type|Get-Content)$/i;
const ONLY_READS = /^(?:cd|echo|printf|pwd|ls|tree|find|fd|[ef]?grep|rg|ag|awk|wc|sort|uniq|cut|tr|jq|diff|true|soul)$/;
const GIT_READS = /^(?:--no-pager|show|diff|log|grep|blame|status|ls-files)$/;

/** An option's value or a script may be among the files. That does no harm, since no document names such a file. */
export function readShellCommand(line: string): ShellReading {
  const files: string[] = [];
  let [folder, isPlainRead] = [".", true];
  const inFolder = (path: string): string => isAbsolute(path) ? path : join(folder, path);
  for (const [first, ...rest] of simpleCommands(line).map(unwrap)) {
    const program = programOf(first);
    const operands = rest.filter((word) => !/^-|^\d*$/.test(word));
    if (program === "cd") folder = inFolder(operands[0] ?? "~");
    if (SHOWS_FILES.test(program)) files.push(...operands.map(inFolder));
    else isPlainRead &&= ONLY_READS.test(program) || (program === "git" && GIT_READS.test(rest[0]));
  }
  return { files, isPlainRead };
}
