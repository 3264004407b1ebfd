import { followLinks, isInside } from "../base/paths.ts";
import { findWorkTree } from "../project/root.ts";

/** Whether a session started in `cwd` is one of the work tree or plain folder `top`, and not of a work tree inside it. */
export function ranIn(top: string, cwd: string): boolean {
  try {
    const folder = followLinks(cwd);
    const workTree = findWorkTree(folder);
    return workTree === undefined ? isInside(top, folder) : workTree === top;
  } catch {
    // Some other project's folder, which has since become a file or been closed to us.
    return false;
  }
}
