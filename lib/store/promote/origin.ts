import { basename } from "node:path";
import { unlessRefused } from "../../project/errors.ts";
import { openRepository } from "../../project/git.ts";
import { showPath } from "../../project/location.ts";
import { findWorkTree } from "../../project/root.ts";
import type { Runtime } from "../../project/runtime.ts";
import type { Store } from "../store.ts";

/**
 * What a stamp may call the store. The remote's name comes first, being the same in every clone and work tree; only the
 * end of its address is taken, since the rest may hold a credential.
 */
export function findOrigins({ root, folder }: Store, runtime: Runtime): string[] {
  const tree = findWorkTree(root) ?? root;
  const address = unlessRefused(() => openRepository(root, runtime)?.run(["config", "--get", "remote.origin.url"]));
  const remote = /[/:\\]([\w-][\w.-]*?)(?:\/?\.git)?\/*$/.exec(address?.trim() ?? "")?.[1];
  return [...remote ? [remote] : [], basename(tree)].map((name) => `${name}/${showPath(tree, folder)}`);
}
