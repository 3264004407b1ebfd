// What install sets up besides hooks. Apart from the hosts' own files, because every hook loads those.
import { join } from "node:path";
import { homeFolder, readVariable, type Runtime } from "../../base/runtime.ts";
import { parseToml } from "../../base/toml.ts";
import type { Host, Scope } from "../host.ts";
import { keepInList, keepProperty } from "./json_entries.ts";

export interface Wanted {
  readonly isInstalled: boolean;
  readonly hasMcp: boolean;
}

/** One file's edit. It gets the text, empty if there is none, and returns undefined when nothing is left. */
export interface FileEditor {
  /** From the host's folder. */
  readonly file: string;
  /** Its permissions, if it has to be created. */
  readonly mode?: number;
  edit(text: string, path: string): string | undefined;
}

const DESCRIPTION = "Record what this session learned in the project's journal";
const STEPS = `Record what this session learned, if any of it is worth keeping.

1. Run \`soul facts\` to see exactly what the session changed, committed and checked.
2. Decide what the next session will need: decisions and their reasons, dead ends, what is left to do. Leave out trivia,
   and anything that the repository or its history already shows. If nothing is left, say so and stop.
3. Word it yourself, briefly, for a reader who has none of this conversation.
4. Write it with \`soul journal --title "Short title" --tags a,b\`, giving the text on standard input. A decision that
   will stand goes in \`soul write decisions/its-name.md --title "..."\`.
`;

const SERVER = { command: "soul", args: ["mcp"] };
const CODEX_SERVER = '[mcp_servers.soul]\ncommand = "soul"\nargs = ["mcp"]\n';
// With a path, validate would show lines of any file, so only the bare command goes unasked.
const READ_ONLY_COMMANDS = [
  ...["facts", "lookup", "primer", "status", "doctor"].map((name) => `Bash(soul ${name}:*)`),
  "Bash(soul validate)",
];
const READ_ONLY_TOOLS = ["facts", "lookup", "primer", "validate", "doctor"].map((name) => `mcp__soul__${name}`);

/** A file that someone has edited is theirs: it is neither replaced nor removed. */
function ownFile(file: string, content: string, { isInstalled }: Wanted): FileEditor {
  const isOurs = (text: string): boolean => text === "" || text.replaceAll("\r\n", "\n") === content;
  return { file, edit: (text) => !isOurs(text) ? text : isInstalled ? text || content : undefined };
}

/** Installing without --mcp leaves a registered server as it is. */
function jsonServer(file: string, { isInstalled, hasMcp }: Wanted): FileEditor[] {
  if (isInstalled && !hasMcp) return [];
  return [{ file, edit: (text, path) => keepProperty(text, path, ["mcpServers", "soul"], SERVER, isInstalled) }];
}

function editCodexConfig(text: string, path: string, isWanted: boolean): string | undefined {
  const end = text.includes("\r\n") ? "\r\n" : "\n";
  const block = CODEX_SERVER.replaceAll("\n", end);
  if (isWanted) {
    if (Object(parseToml(text, path).mcp_servers).soul) return text;
    const added = text === "" ? block : `${text}${end}${block}`;
    parseToml(added, path);
    return added;
  }
  // Keys that were added to our table would fall into the one above it.
  const [before, after] = text.split(block);
  if (after === undefined || !/^\s*(?:$|\[(?!mcp_servers\.soul))/.test(after)) return text;
  return before.slice(0, before.endsWith(end) ? -end.length : undefined) + after || undefined;
}

const EXTRAS: Readonly<Record<string, (wanted: Wanted, scope: Scope, runtime: Runtime) => FileEditor[]>> = {
  claude(wanted, scope, runtime) {
    const rules = [...READ_ONLY_COMMANDS, ...wanted.hasMcp || !wanted.isInstalled ? READ_ONLY_TOOLS : []];
    const servers = scope === "project"
      ? "../.mcp.json"
      : join(readVariable(runtime, "CLAUDE_CONFIG_DIR") ?? homeFolder(runtime), ".claude.json");
    return [
      {
        file: "settings.json",
        edit: (text, path) => keepInList(text, path, ["permissions", "allow"], rules, wanted.isInstalled),
      },
      ownFile("commands/soul-journal.md", `---\ndescription: ${DESCRIPTION}\n---\n\n${STEPS}`, wanted),
      // Claude Code keeps account details in the user's file, and does not tighten the mode of one that exists.
      ...jsonServer(servers, wanted).map((editor) => scope === "user" ? { ...editor, mode: 0o600 } : editor),
    ];
  },
  codex: (wanted) => [
    ownFile(
      "skills/soul-journal/SKILL.md",
      `---\nname: soul-journal\ndescription: ${DESCRIPTION}\n---\n\n${STEPS}`,
      wanted,
    ),
    ...wanted.isInstalled && !wanted.hasMcp ? [] : [{
      file: "config.toml",
      edit: (text: string, path: string) => editCodexConfig(text, path, wanted.isInstalled),
    }],
  ],
  gemini: (wanted) => [
    ownFile("commands/soul-journal.toml", `description = "${DESCRIPTION}"\nprompt = '''\n${STEPS}'''\n`, wanted),
    ...jsonServer("settings.json", wanted),
  ],
};

export function extraEditors(host: Host, wanted: Wanted, scope: Scope, runtime: Runtime): FileEditor[] {
  return EXTRAS[host.name](wanted, scope, runtime);
}
