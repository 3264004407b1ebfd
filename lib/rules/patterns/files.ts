// A project's own rules: Loa's plain pattern files, and YAML packs.
import type { Deadline } from "../../base/deadline.ts";
import { asSettingsError } from "../../base/errors.ts";
import { sha256 } from "../../base/hash.ts";
import { MAX_YAML_BYTES } from "../../base/limits.ts";
import { decodeValidText } from "../../base/text.ts";
import { DEFAULT_ORIGIN, type Location, readRequired } from "../../project/location.ts";
import type { Rule } from "../rule.ts";

const STOCK_LOA_PATTERNS = "d7390d4ac16fd67a43a5cfd38abe9617edcf427c33847f7d20cf7c3d3b923a19";

export interface RuleFile {
  readonly path: string;
  /** With line feeds for line ends. */
  readonly text: string;
}

function readRuleFile(location: Location): RuleFile {
  const text = asSettingsError(() => decodeValidText(readRequired(location, MAX_YAML_BYTES), location.shown));
  return { path: location.shown, text: text.replace(/\r\n?/g, "\n") };
}

/** Skips Loa's default pattern file if it is unchanged, because the built-in rules replace its patterns. */
export async function loadRuleFiles(
  locations: readonly Location[],
  builtIn: readonly Rule[],
  deadline: Deadline,
  stockHash = STOCK_LOA_PATTERNS,
): Promise<Rule[]> {
  const files = locations.map(readRuleFile);
  if (locations[0].origin === DEFAULT_ORIGIN && sha256(files[0].text) === stockHash) return [];
  return (await import("./compile.ts")).compileRuleFiles(files, builtIn, deadline);
}
