import { join } from "node:path";
import type { DatabaseSync } from "node:sqlite";
import { ignoreInputErrors } from "../../base/errors.ts";
import type { Runtime } from "../../base/runtime.ts";
import { readHead } from "../../git/head.ts";
import { findGitFolders } from "../../git/repository.ts";
import { stampOf, statOf } from "../../state/cache.ts";

/** The commit that is checked out. Starting git costs a quarter of a lookup, so it is asked only after it has written. */
export function findHeadCommit(database: DatabaseSync, root: string, runtime: Runtime): string | undefined {
  const folder = ignoreInputErrors(() => findGitFolders(root))?.gitFolder;
  if (folder === undefined) return undefined;
  const stamps = ["HEAD", "index", "logs/HEAD"].map((name) =>
    stampOf(ignoreInputErrors(() => statOf(join(folder, name))))
  ).join();
  const known = database.prepare("SELECT id FROM head WHERE stamps = ?").get(stamps);
  if (known) return known.id as string || undefined;
  const { commit } = readHead(root, runtime);
  database.prepare("INSERT OR REPLACE INTO head (rowid, stamps, id) VALUES (1, ?, ?)").run(stamps, commit ?? "");
  return commit;
}
