// What can be seen of other platforms' demands on any platform.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { SILENT } from "../support/profiles.ts";
import { project } from "../support/session_start.ts";

const locate = (program) => spawnSync("sh", ["-c", `command -v ${program}`], { encoding: "utf8" }).stdout.trim();
const SHELLS = { bash: ["-c"], pwsh: ["-NoProfile", "-NonInteractive", "-Command"] };
const PWSH_ENV = {
  DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1",
  POWERSHELL_TELEMETRY_OPTOUT: "1",
};
const HOOKS = [
  ["gemini", ".gemini/settings.json", "AfterAgent", "command", "bash"],
  ["gemini", ".gemini/settings.json", "AfterAgent", "command", "pwsh"],
  ["codex", ".codex/hooks.json", "Stop", "commandWindows", "pwsh"],
];

for (const [host, file, event, key, shell] of HOOKS) {
  const name = `under ${shell}, ${host}'s ${key} is silent without soul, and with it passes input on and succeeds`;
  Deno.test(name, { ignore: !locate(shell) }, async () => {
    using box = project();
    await box.run(["install", host]);
    const script = JSON.parse(box.read(file)).hooks[event][0].hooks[0][key];
    const run = () => box.run([script], { command: [locate(shell), ...SHELLS[shell]], stdin: "é\n", env: PWSH_ENV });
    assert.deepEqual(await run(), SILENT);
    box.write({ "../bin/soul": '#!/bin/sh\nread -r line; echo "$* $line"; exit 2\n' });
    chmodSync(join(box.bin, "soul"), 0o755);
    assert.deepEqual(await run(), { ...SILENT, stdout: `hook stop --host ${host} é\n` });
  });
}

Deno.test("write refuses a name that Windows could not check out", async () => {
  using box = project();
  const write = (name) => box.run(["write", name], { stdin: "The tide turns twice a day.\n" });
  for (const name of ["aux", "notes/NUL.md", "com1/ports", "etc./notes"]) {
    assert.match((await write(name)).stderr, /could not be checked out on Windows/, name);
  }
  assert.equal(box.exists(".soul"), false);
  assert.equal((await write("console/auxiliary")).code, 0);
});
