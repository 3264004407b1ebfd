import * as fs from "node:fs";
import { join } from "node:path";
import { start } from "../../support/soul.ts";

/** A command line for one of the harness's own programs, which need none of the project's packages. */
export function harnessCommand(file, ...args) {
  return [Deno.execPath(), "run", "-A", "--quiet", "--no-config", join(import.meta.dirname, file), ...args];
}

/** Gives `job` to runner.ts in a network namespace that has only loopback, and resolves to its result. */
export async function runIsolated(job, scratch) {
  fs.writeFileSync(join(scratch, "job.json"), JSON.stringify(job));
  const command = ["unshare", Deno.uid() === 0 ? "-n" : "-rn", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"];
  const env = { PATH: "/usr/sbin:/usr/bin:/sbin:/bin", DENO_DIR: join(scratch, "deno"), DENO_NO_UPDATE_CHECK: "1" };
  const { code, stderr } = await start(harnessCommand("runner.ts", scratch), { command, cwd: scratch, env }).done;
  if (code !== 0) throw new Error(`Cannot run ${job.host} in a network namespace (needs unshare and ip): ${stderr}`);
  return JSON.parse(fs.readFileSync(join(scratch, "result.json"), "utf8"));
}
