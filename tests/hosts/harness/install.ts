// The pinned clients, installed with npm on first use.
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { REPOSITORY } from "../../support/soul.ts";

const CACHE = join(REPOSITORY, "node_modules/.cache/soul-hosts");

/** The path of the client's program. Parallel test files wait for one install, and a killed one leaves no half. */
export function installClient({ name, npmPackage, version }) {
  const folder = join(CACHE, `${name}-${version}`);
  fs.mkdirSync(CACHE, { recursive: true });
  using lock = Deno.openSync(`${folder}.lock`, { create: true, write: true });
  lock.lockSync(true);
  if (!fs.existsSync(folder)) {
    const [draft, spec] = [`${folder}.draft`, `${npmPackage}@${version}`];
    fs.rmSync(draft, { recursive: true, force: true });
    fs.mkdirSync(draft);
    const args = ["install", "--prefix", draft, "--no-package-lock", "--no-audit", "--no-fund", spec];
    const { status, stderr, error } = spawnSync("npm", args, { cwd: draft, encoding: "utf8" });
    if (status !== 0) throw new Error(`Cannot install "${spec}" with npm: ${error?.message ?? stderr}`);
    fs.renameSync(draft, folder);
  }
  return join(folder, "node_modules/.bin", name);
}
