import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { sandbox } from "../support/sandbox.ts";
import { snapshot } from "../support/snapshot.ts";
import { COMMAND } from "../support/soul.ts";
import { terminalTest } from "../support/terminal.ts";

const TMUX = spawnSync("sh", ["-c", "command -v tmux"], { encoding: "utf8" }).stdout.trim();
const QUESTIONS = [/agent's name/, /Its role, for IDENTITY\.md → ## Role/, /which hosts/, /Write these\?/];
const SOCKET = "../tmux";

/** Runs `soul init` in a tmux server of its own. */
function openDialogue(box, flags = []) {
  const env = { ...box.env, LANG: "C.UTF-8" };
  const tmux = (...args) =>
    execFileSync(TMUX, ["-u", "-f", "/dev/null", "-S", join(box.root, SOCKET), ...args], { env, encoding: "utf8" });
  const shell = ["/bin/sh", "-c", '"$@"; echo "exit $?"; read line', "sh"];
  tmux("new-session", "-d", "-x", "160", "-y", "80", "-c", box.root, ...shell, ...COMMAND, "init", ...flags);
  return {
    press: (...keys) => tmux("send-keys", ...keys),
    type: (text) => tmux("send-keys", "-l", text),
    async see(pattern) {
      for (let tries = 0;; tries++) {
        const screen = tmux("capture-pane", "-pJ");
        if (pattern.test(screen)) return screen;
        assert.ok(tries < 1200, `${pattern} is not on the screen:\n${screen}`);
        await sleep(25);
      }
    },
    showsCursor: () => tmux("display-message", "-p", "#{cursor_flag}").trim() === "1",
    [Symbol.dispose]: () => void tmux("kill-server"),
  };
}

async function acceptDefaults(dialogue, questions) {
  for (const question of questions) {
    await dialogue.see(question);
    dialogue.press("Enter");
  }
}

terminalTest("the dialogue takes a name, a role and hosts, and writes only after the review", async () => {
  using box = sandbox();
  using dialogue = openDialogue(box);
  await dialogue.see(QUESTIONS[0]);
  dialogue.type("Heron");
  dialogue.press("Enter");
  await dialogue.see(QUESTIONS[1]);
  dialogue.type(" ");
  dialogue.press("Enter");
  await dialogue.see(/That is empty/);
  dialogue.press("BSpace");
  dialogue.type('Read the "marée" $& 潮');
  dialogue.press("Enter");
  await dialogue.see(QUESTIONS[2]);
  dialogue.press("Space", "Enter");
  assert.match(await dialogue.see(QUESTIONS[3]), /Review[^]*IDENTITY\.md → ## Role[^]*would create \.claude/);
  assert.equal(box.git("status", "--porcelain"), "");
  dialogue.press("Enter");
  assert.match(await dialogue.see(/exit \d/), /created IDENTITY\.md[^]*IDENTITY\.md → ## Role[^]*exit 0/);
  assert.match(box.read("IDENTITY.md"), /You are Heron[^]*## Role\n\nRead the "marée" \$& 潮\n/);
  assert.match(box.read(".claude/settings.json"), /hook identity/);
});

terminalTest("Enter at every question installs no hooks, and the summary asks for a role", async () => {
  using box = sandbox();
  using dialogue = openDialogue(box);
  await acceptDefaults(dialogue, QUESTIONS);
  assert.match(await dialogue.see(/exit \d/), /Say what the agent is for[^]*exit 0/);
  assert.deepEqual(["IDENTITY.md", ".claude"].map(box.exists), [true, false]);
});

const STOPS = [...QUESTIONS.map((_, index) => ["C-c", index]), ["Escape", 1], ["n", 3]];
for (const [key, index] of STOPS) {
  terminalTest(`${key} at question ${index + 1} leaves nothing behind, and the cursor showing`, async () => {
    using box = sandbox();
    const before = snapshot(box, [SOCKET]);
    using dialogue = openDialogue(box);
    await acceptDefaults(dialogue, QUESTIONS.slice(0, index));
    await dialogue.see(QUESTIONS[index]);
    dialogue.press(key);
    assert.match(await dialogue.see(/exit \d/), /nothing was written\s+exit 2/);
    assert.deepEqual([snapshot(box, [SOCKET]), dialogue.showsCursor()], [before, true]);
  });
}

terminalTest("the dialogue asks for no role that it could not write", async () => {
  using box = sandbox({ "IDENTITY.md": "Mine." });
  using dialogue = openDialogue(box);
  await acceptDefaults(dialogue, QUESTIONS.toSpliced(1, 1));
  assert.doesNotMatch(await dialogue.see(/exit 0/), /Its role/);
  assert.equal(box.read("IDENTITY.md"), "Mine.");
});

terminalTest("--yes asks nothing on a terminal", async () => {
  using box = sandbox();
  using dialogue = openDialogue(box, ["--yes"]);
  assert.doesNotMatch(await dialogue.see(/exit 0/), QUESTIONS[0]);
});
