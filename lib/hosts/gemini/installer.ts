import type { Installer } from "../installer.ts";
import {
  createJsonInstaller,
  editsServer,
  JOURNAL_STEPS,
  JOURNAL_SUMMARY,
  planJsonServer,
  planOwnFile,
} from "../shared/json_installer.ts";
import { gemini, GEMINI_EVENTS, geminiFolder } from "./host.ts";

const COMMAND = `description = "${JOURNAL_SUMMARY}"\nprompt = '''\n${JOURNAL_STEPS}'''\n`;

export const geminiInstaller: Installer = createJsonInstaller({
  host: gemini.name,
  projectFolder: ".gemini",
  userFolder: geminiFolder,
  hooksFile: "settings.json",
  events: GEMINI_EVENTS,
  matchers: { BeforeTool: "write_file|replace", AfterTool: "read_file|write_file|replace|run_shell_command" },
  powerShellKey: "command",
  timeoutUnitMs: 1,
  trustStep: {
    project: "Start gemini in this folder and trust it; headless, set GEMINI_CLI_TRUST_WORKSPACE=true. Started in a " +
      "subfolder, it skips these hooks.",
    user: "Trust each folder when gemini asks.",
  },
  planExtras: (request, locate) => [
    planOwnFile(locate("commands/soul-journal.toml"), COMMAND, request),
    ...editsServer(request) ? [planJsonServer(locate("settings.json"), request)] : [],
  ],
});
