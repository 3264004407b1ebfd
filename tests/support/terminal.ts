// Runs soul in a real terminal: a tmux server of its own.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { testUnless } from "./requirements.ts";
import { COMMAND } from "./soul.ts";

export const findProgram = (name) =>
  spawnSync("sh", ["-c", 'command -v "$0"', name], { encoding: "utf8" }).stdout.trim();

const TMUX = findProgram("tmux");
const EXIT = /^exit (\d+)$/m;

const QUESTION = /Yes \/ . No/;

/** Skipped if there is no tmux, or if a `skipReason` is given. */
export const terminalTest = (name, run, { skipReason } = {}) =>
  testUnless([TMUX ? undefined : "needs tmux", skipReason], name, run);

/** `wrapper` is a command that runs its arguments. Declare it with `using`. */
export function openTerminal(box, args, { wrapper = [], cwd = box.root } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "soul-tmux-"));
  const options = { env: { ...box.env, LANG: "C.UTF-8" }, encoding: "utf8" };
  const tmux = (...words) => execFileSync(TMUX, ["-u", "-f", "/dev/null", "-S", join(folder, "s"), ...words], options);
  const shell = ["/bin/sh", "-c", '"$@"; printf "\\nexit %s\\n" $?; read line', "sh"];
  tmux("new-session", "-d", "-x", "200", "-y", "60", "-c", cwd, ...shell, ...wrapper, ...COMMAND, ...args);
  const terminal = {
    press: (...keys) => tmux("send-keys", ...keys),
    /** Waits for `pattern`, and fails if the command ends without showing it. */
    async see(pattern) {
      for (let tries = 0;; tries++) {
        const screen = tmux("capture-pane", "-pJ", "-S", "-").replace(/ +$/gm, "");
        if (pattern.test(screen)) return screen;
        assert.ok(tries < 2400 && !EXIT.test(screen), `${pattern} is not on the screen:\n${screen}`);
        await sleep(25);
      }
    },
    async finish() {
      const screen = await terminal.see(EXIT);
      return { code: Number(EXIT.exec(screen)[1]), screen };
    },
    [Symbol.dispose]() {
      tmux("kill-server");
      rmSync(folder, { recursive: true, force: true });
    },
  };
  return terminal;
}

/** Presses `key` at the question, or expects no question if there is none. `meanwhile` runs while it is open. */
export async function answer(box, args, key, { meanwhile, ...options } = {}) {
  using terminal = openTerminal(box, args, options);
  const asked = await terminal.see(key ? QUESTION : new RegExp(`${QUESTION.source}|${EXIT.source}`, "m"));
  if (!key) assert.doesNotMatch(asked, QUESTION);
  await meanwhile?.();
  if (key) terminal.press(key);
  return await terminal.finish();
}
