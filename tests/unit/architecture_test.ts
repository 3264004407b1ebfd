import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { REPOSITORY } from "../support/soul.ts";

const LIBRARY = [
  "ops",
  "write",
  "setup",
  "store",
  "hosts",
  "session",
  "report",
  "context",
  "rules",
  "state",
  "document",
  "project",
];
/** Top first. The edges share a rank, and may not import each other. */
const LAYERS = [
  ["main.ts", "lib/mod.ts"],
  ["hooks/", "lib/cli/", "lib/mcp/", "lib/library/"],
  ...LIBRARY.map((name) => [`lib/${name}/`]),
  ["patterns/", "schemas/", "package.json"],
];

/** Every import between our own files, dynamic ones included. */
function readImports(entry) {
  const info = execFileSync(Deno.execPath(), ["info", "--json", join(REPOSITORY, entry)], {
    cwd: REPOSITORY,
    maxBuffer: 2 ** 26,
  });
  const own = (url) =>
    url?.startsWith("file:") && !url.includes("/node_modules/") && relative(REPOSITORY, fileURLToPath(url));
  return JSON.parse(info.toString()).modules.flatMap(({ specifier, dependencies = [] }) =>
    dependencies.map(({ code, type }) => ({
      from: own(specifier),
      to: own((code ?? type)?.specifier),
      isCode: Boolean(code),
    }))
  ).filter(({ from, to }) => from && to);
}

function upwardImports(imports) {
  const folderOf = (file) => LAYERS.flat().find((folder) => file.startsWith(folder));
  const rankOf = (file) => LAYERS.findIndex((layer) => layer.includes(folderOf(file)));
  return imports.filter(({ from, to }) =>
    rankOf(from) === -1 || (folderOf(from) !== folderOf(to) && rankOf(from) >= rankOf(to))
  );
}

function writersReachedByHooks(imports) {
  const reached = new Set(imports.map(({ from }) => from).filter((file) => file.startsWith("hooks/")));
  for (const file of reached) {
    for (const { from, to, isCode } of imports) if (from === file && isCode) reached.add(to);
  }
  return [...reached].filter((file) => file.startsWith("lib/write/"));
}

const IMPORTS = ["main.ts", "lib/mod.ts"].flatMap(readImports);

Deno.test("no code edge leads from hooks/ to lib/write/", () => {
  assert.deepEqual(writersReachedByHooks(IMPORTS), []);
});

Deno.test("imports only go down the layers", () => {
  assert.deepEqual(upwardImports(IMPORTS), []);
});

Deno.test("both checks fail on one wrong import", () => {
  const indirect = { from: "lib/project/root.ts", to: "lib/ops/install.ts", isCode: true };
  assert.ok(writersReachedByHooks([...IMPORTS, indirect]).includes("lib/write/atomic.ts"));
  const sideways = { from: "hooks/run.ts", to: "lib/cli/run.ts", isCode: true };
  assert.deepEqual(upwardImports([indirect, sideways]), [indirect, sideways]);
});
