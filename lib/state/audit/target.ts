import { followLinks, locateArgument, type Location } from "../../project/location.ts";
import type { Project } from "../../project/project.ts";
import { hasFolder, inspectFile } from "../files.ts";

export interface AuditTarget {
  readonly log: string;
  readonly shown: string;
  readonly stateFolder: string;
}

/** Throws if a log that no person chose is a link, or lies behind one. */
export function targetLog({ path, shown, within }: Location, stateFolder: string): AuditTarget {
  if (within === undefined) return { log: followLinks(path), shown, stateFolder };
  hasFolder(stateFolder);
  inspectFile(path);
  return { log: path, shown, stateFolder };
}

/** The project's log, or the one that `argument` names. */
export function locateLog({ auditLog, stateFolder }: Project, cwd: string, argument?: string): AuditTarget {
  return targetLog(argument === undefined ? auditLog : locateArgument(cwd, argument), stateFolder);
}
