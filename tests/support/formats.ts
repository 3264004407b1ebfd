import { claudeFormat } from "../../lib/hosts/claude/transcript.ts";
import { codexFormat } from "../../lib/hosts/codex/transcript.ts";
import { geminiFormat } from "../../lib/hosts/gemini/transcript.ts";

/** The readers of the hosts that keep their transcripts as JSON Lines. */
export const FORMATS = { claude: claudeFormat, codex: codexFormat, gemini: geminiFormat };
