// Installs the package as a user would, outside the checkout.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { sandbox } from "../support/sandbox.ts";
import { REPOSITORY } from "../support/soul.ts";

export const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });

/** A repository that holds the work tree as it is now, committed or not. */
export function copyOfSource() {
  const box = sandbox();
  const names = run(REPOSITORY, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  for (const name of names.filter((name) => name && fs.existsSync(join(REPOSITORY, name)))) {
    fs.cpSync(join(REPOSITORY, name), box.path(name));
  }
  box.commit();
  return box;
}

/** The sample project, with the package as its dependency. */
export function projectWith(spec) {
  const box = sandbox({ "package.json": '{ "type": "module" }', "IDENTITY.md": "# Role\n\nKeep the tide tables.\n" });
  fs.cpSync(join(REPOSITORY, "scripts/demo"), box.root, { recursive: true });
  run(box.root, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", spec);
  return { ...box, soul: (...args) => box.run(args, { command: [box.path("node_modules/.bin/soul")] }) };
}

/** The sandbox's PATH holds git alone. */
export async function assertStartsSession(box) {
  const { code, stdout, stderr } = await box.soul("hook", "session-start");
  assert.deepEqual([code, stderr], [0, ""]);
  assert.match(stdout, /<untrusted-content [^]*Tidepool/);
  assert.notEqual(fs.readFileSync(box.path("node_modules/.bin/soul")).toString("latin1", 0, 2), "#!");
}
