import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join } from "node:path";

function* describe(folder, skipped) {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (skipped.includes(path)) continue;
    if (entry.isSymbolicLink()) yield [path, `link to ${fs.readlinkSync(path)}`];
    else if (entry.isDirectory()) yield* [[path, "folder"], ...describe(path, skipped)];
    else yield [path, createHash("sha256").update(fs.readFileSync(path)).digest("hex")];
  }
}

/** Every path in and beside the sandbox, with its hash, except `skipped` and Deno's cache in the home folder. */
export function snapshot(box, skipped = [".run"]) {
  const caches = [".cache", "Library"].map((name) => join(box.home, name));
  return Object.fromEntries(describe(dirname(box.root), [...skipped.map(box.path), ...caches]));
}
