import { basename, dirname, join, resolve } from "node:path";
import type { Finding } from "../base/finding.ts";
import { followLinksIfAble, showPath } from "../base/paths.ts";
import { findWorkTree } from "../project/root.ts";
import { redactSecrets } from "../sanitise/secrets/find.ts";
import type { Format } from "./report.ts";

function fromRepositoryTop(folder: string, shown: string): string {
  const path = resolve(folder, shown);
  // Git knows a file by its real folder, but tracks a linked file under the link's own name.
  const realFolder = followLinksIfAble(dirname(path));
  const top = findWorkTree(folder) ?? findWorkTree(realFolder);
  return top === undefined ? shown : redactSecrets(showPath(top, join(realFolder, basename(path))));
}

/**
 * Gives findings the paths that `format` needs. They come in relative to `folder`, which has its links resolved.
 * GitHub looks up the paths in annotations and SARIF from the top of the repository, wherever the command ran. A file
 * outside the repository gets its absolute path, and without a repository the paths stay as they are.
 */
export function withPathsFor(format: Format | undefined, folder: string, findings: Finding[]): Finding[] {
  if (format !== "github" && format !== "sarif") return findings;
  const paths = new Map<string, string>();
  return findings.map((finding) => {
    if (!paths.has(finding.path)) paths.set(finding.path, fromRepositoryTop(folder, finding.path));
    return { ...finding, path: paths.get(finding.path)! };
  });
}
