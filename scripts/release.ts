// Writes an archive for each platform, and their checksums, to dist/release. Needs tar and zip.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { VERSION } from "../lib/base/version.ts";
import { compileProduct, crossCompile, REPOSITORY } from "./compile.ts";
import { thirdPartyNotices } from "./notices.ts";

const TARGETS = ["linux-x64", "linux-arm64", "darwin-arm64", "darwin-x64", "windows-x64"];
const OWN_TARGET = `${process.platform === "win32" ? "windows" : process.platform}-${process.arch}`;
const FOLDER = join(REPOSITORY, "dist", "release");
const ENCLOSURES = ["README.md", "CHANGELOG.md", "LICENSE", "docs"];

/** Returns the archive's name. */
function buildArchive(target: string): string {
  const name = `soul-${VERSION}-${target}`;
  const contents = join(FOLDER, name);
  for (const file of ENCLOSURES) cpSync(join(REPOSITORY, file), join(contents, file), { recursive: true });
  writeFileSync(join(contents, "NOTICES.txt"), thirdPartyNotices());
  // Bun adds .exe for Windows.
  const binary = join(contents, "soul");
  if (target === OWN_TARGET) compileProduct(binary);
  else crossCompile(target, binary);
  const [program, flags, archive] = target.startsWith("windows")
    ? ["zip", "-qrX", `${name}.zip`]
    : ["tar", "-czf", `${name}.tar.gz`];
  execFileSync(program, [flags, archive, name], { cwd: FOLDER, stdio: "inherit" });
  rmSync(contents, { recursive: true });
  return archive;
}

const named = process.argv.slice(2);
const unknown = named.find((target) => !TARGETS.includes(target));
if (unknown !== undefined) {
  console.error(`There is no target "${unknown}". Choose among ${TARGETS.join(", ")}.`);
  process.exit(2);
}

rmSync(FOLDER, { recursive: true, force: true });
mkdirSync(FOLDER, { recursive: true });
const sums = TARGETS.filter((target) => named.length === 0 || named.includes(target)).map((target) => {
  const archive = buildArchive(target);
  console.log(join(FOLDER, archive));
  return `${createHash("sha256").update(readFileSync(join(FOLDER, archive))).digest("hex")}  ${archive}\n`;
});
writeFileSync(join(FOLDER, "SHA256SUMS"), sums.join(""));
