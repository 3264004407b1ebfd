// The binary includes third-party code, whose licences require their notices to be distributed with it.
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { bunBuild, REPOSITORY } from "./compile.ts";

const RUNTIME = "The binary embeds the Bun runtime. Its licence, and those of the libraries that it links, " +
  "JavaScriptCore's LGPL among them, are in LICENSE.md at https://github.com/oven-sh/bun.\n";

function bundledPackages(): string[] {
  const scratch = mkdtempSync(join(tmpdir(), "soul-notices-"));
  try {
    const metafile = join(scratch, "meta.json");
    bunBuild(["main.ts", "--target=bun", `--outdir=${scratch}`, `--metafile=${metafile}`]);
    const files = Object.keys(JSON.parse(readFileSync(metafile, "utf8")).inputs);
    return [...new Set(files.flatMap((file) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []))].sort();
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

export function thirdPartyNotices(): string {
  const notices = bundledPackages().map((path) => {
    const folder = join(REPOSITORY, path);
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const texts = readdirSync(folder).filter((file) => /^(?:licen[cs]e|notice)/i.test(file));
    return [`== ${name} ${version} (${license})\n`, ...texts.map((file) => readFileSync(join(folder, file), "utf8"))]
      .join("\n");
  });
  return [RUNTIME, ...notices].join("\n");
}
