// Which project a copy in the team's store came from.
import { basename, resolve } from "node:path";
import { sha256 } from "../../base/hash.ts";
import { showPath } from "../../base/paths.ts";
import type { Runtime } from "../../base/runtime.ts";
import { readRemoteAddress } from "../../git/head.ts";
import { hasCommit } from "../../git/objects.ts";
import { findWorkTree } from "../../project/root.ts";
import type { Note } from "../../store/note.ts";
import type { Store } from "../../store/store.ts";

export interface Origin {
  /** The name of the project's store, as it is written in a copy's `promoted_from` field. */
  readonly name: string;
  /** The name of the project's document that `copy` was made from. Undefined if it came from anywhere else. */
  originalOf(copy: Note): string | undefined;
}

const URL_ADDRESS = /^[a-z][\w+.-]*:\/\/(?:[^/]*@)?([^/]+?)(?::(?:22|80|443))?(\/[^?#]*)/i;
const SCP_ADDRESS = /^(?!file:)(?:[^/]*@)?([^/:]{2,}):(.*)/;

/**
 * Identifies a remote by its host and path, which are the same over SSH and HTTPS. Any password is dropped, and a local
 * path is hashed, because the result is written into a shared store.
 */
function identifyRemote(address: string, top: string): string {
  const bare = address.replace(/[\\/]?\.git[\\/]*$/, "");
  const [, host, path] = URL_ADDRESS.exec(bare) ?? SCP_ADDRESS.exec(bare) ?? [];
  if (host !== undefined) return [host.toLowerCase(), ...path.split("/")].filter(Boolean).join("/");
  const folder = resolve(top, bare.replace(/^file:\/\//, ""));
  return `local-${sha256(folder).slice(0, 8)}/${basename(folder)}`;
}

const withoutPortAndCase = (address: string): string => address.replace(/^([^/:]*):\d+/, "$1").toLowerCase();

/** `isRecorded` says whether this checkout has a record of promoting `original` to `copy`. */
export function findOrigin(
  { root, folder }: Store,
  runtime: Runtime,
  isRecorded: (original: string, copy: string) => boolean,
): Origin {
  const top = findWorkTree(root) ?? root;
  const address = readRemoteAddress(root, runtime);
  const remote = address === undefined ? undefined : identifyRemote(address, top);

  return {
    name: `${remote ?? basename(top)}/${showPath(top, folder)}`,
    originalOf({ name, fields }) {
      const from = String(fields.promoted_from);
      const ending = `/${showPath(top, folder)}/`;
      const at = from.indexOf(ending);
      if (at === -1) return undefined;
      const [repository, original] = [from.slice(0, at), from.slice(at + ending.length)];
      if (repository === remote) return original;
      // Other repositories may have the same bare name, or an address that differs only in its port or letter case.
      const mayBeOurs = [remote ?? "", basename(remote ?? top), basename(top)].map(withoutPortAndCase)
        .includes(withoutPortAndCase(repository));
      return mayBeOurs && (isRecorded(original, name) || hasCommit(root, runtime, String(fields.promoted_commit)))
        ? original
        : undefined;
    },
  };
}
