import { dirname } from "node:path";
import { SoulError } from "../base/errors.ts";
import { followLinks, isInside } from "../base/paths.ts";
import { MARKDOWN } from "../project/include.ts";
import { DEFAULT_ORIGIN, locateArgument, locateInRoot, type Location } from "../project/location.ts";
import type { Project } from "../project/project.ts";
import { hasFolder, inspectFile } from "../state/files.ts";
import { statePath } from "../state/names.ts";

export interface AuditTarget {
  readonly log: string;
  readonly shown: string;
  readonly stateFolder: string;
}

/** Throws if the log is a document, or if the repository has made it a link or put it behind one. */
export function targetLog({ path, shown, within }: Location, stateFolder: string): AuditTarget {
  if (within !== undefined) {
    hasFolder(stateFolder);
    inspectFile(path);
    return { log: path, shown, stateFolder };
  }
  const log = followLinks(path);
  if (log !== path && isInside(dirname(stateFolder), path)) {
    throw new SoulError("settings", `is a link to ${log}: name the log itself`, { path: shown });
  }
  if (MARKDOWN.test(log)) throw new SoulError("settings", "is a document, not a log", { path: shown });
  return { log, shown, stateFolder };
}

export function auditLogOf({ root, auditLog }: Project): Location {
  return auditLog ?? locateInRoot(root, statePath(root, "auditLog"), DEFAULT_ORIGIN);
}

/** The project's log, or the one that `argument` names. */
export function locateLog(project: Project, cwd: string, argument?: string): AuditTarget {
  return targetLog(argument === undefined ? auditLogOf(project) : locateArgument(cwd, argument), project.stateFolder);
}
