// Which project a copy in the team's store came from.
import { basename, resolve } from "node:path";
import { unlessRefused } from "../../project/errors.ts";
import { openRepository } from "../../project/git.ts";
import { showPath } from "../../project/location.ts";
import { findWorkTree } from "../../project/root.ts";
import type { Runtime } from "../../project/runtime.ts";
import type { Note } from "../note.ts";
import type { Store } from "../store.ts";

export interface Origin {
  /** What a new stamp calls the project's store. */
  readonly name: string;
  /** The name of the project's document that `copy` was made from. Undefined if it came from anywhere else. */
  originalOf(copy: Note): string | undefined;
}

const URL_ADDRESS = /^[a-z][\w+.-]*:\/\/(?:[^/]*@)?([^/]*?)(?::\d+)?(\/[^?#]*)/i;
const SCP_ADDRESS = /^(?:[^/]*@)?([^/:]{2,}):(.*)/;

/** The host and path, which are the same over SSH and HTTPS. A user name or a password is left out. */
function identifyRemote(address: string, top: string): string {
  const [, host = "", path = resolve(top, address)] = URL_ADDRESS.exec(address) ?? SCP_ADDRESS.exec(address) ?? [];
  return `${host.toLowerCase()}/${path.replace(/[\\/]?\.git[\\/]*$/, "")}`.split(/[\\/]/).filter(Boolean).join("/");
}

/** `isRecorded` says whether this checkout remembers promoting a document to a copy. */
export function findOrigin(
  { root, folder }: Store,
  runtime: Runtime,
  isRecorded: (original: string, copy: string) => boolean,
): Origin {
  const top = findWorkTree(root) ?? root;
  const ask = (...args: string[]): string | undefined => unlessRefused(() => openRepository(root, runtime)?.run(args));
  const remotes = (ask("config", "--get-regexp", "^remote\\..*\\.url$") ?? "").split("\n");
  const address = (remotes.find((line) => line.startsWith("remote.origin.")) ?? remotes[0]).replace(/^\S*\s?/, "");
  const remote = address === "" ? undefined : identifyRemote(address, top);
  const storeIn = (repository: string): string => `${repository}/${showPath(top, folder)}`;
  const hasCommit = (commit: unknown): boolean =>
    /^[\da-f]{7,64}$/.test(String(commit)) && ask("cat-file", "-e", `${commit}^{commit}`) !== undefined;

  return {
    name: storeIn(remote ?? basename(top)),
    originalOf({ name, fields }) {
      const from = String(fields.promoted_from);
      const within = (repository: string): string | undefined => {
        const prefix = `${storeIn(repository)}/`;
        return from.toLowerCase().startsWith(prefix.toLowerCase()) ? from.slice(prefix.length) : undefined;
      };
      const exact = remote && within(remote);
      if (exact) return exact;
      // Many repositories share a bare name, so a stamp that has no more than that needs other evidence.
      const original = within(basename(remote ?? top)) ?? within(basename(top));
      return original && (isRecorded(original, name) || hasCommit(fields.promoted_commit)) ? original : undefined;
    },
  };
}
