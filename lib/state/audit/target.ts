import { followLinks, locateArgument } from "../../project/location.ts";
import type { Project } from "../../project/project.ts";
import { hasFolder, inspectFile } from "../files.ts";

export interface AuditTarget {
  readonly log: string;
  readonly shown: string;
  readonly stateFolder: string;
}

/** The project's log, or the one that `argument` names. Throws if the project's own is a link, or lies behind one. */
export function locateLog({ auditLog, stateFolder }: Project, cwd: string, argument?: string): AuditTarget {
  const { path, shown, within } = argument === undefined ? auditLog : locateArgument(cwd, argument);
  if (within === undefined) return { log: followLinks(path), shown, stateFolder };
  hasFolder(stateFolder);
  inspectFile(path);
  return { log: path, shown, stateFolder };
}
