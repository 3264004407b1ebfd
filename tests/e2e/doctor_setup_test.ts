import assert from "node:assert/strict";
import { committed, examine, faultsIn, placesOf } from "../support/doctor.ts";
import { withVoice } from "../support/profiles.ts";
import { ENABLED, sandbox } from "../support/sandbox.ts";

const SETTINGS = ".claude/settings.json";
const rulesOf = (findings) => [...new Set(findings.map(({ rule }) => rule))];

async function installed() {
  const box = committed({ "a.md": "# A\n" }, { "soul.config.yaml": "store: { path: .soul }\n" });
  box.write({ [`${box.bin}/soul`]: "#!/bin/sh\n" });
  Deno.chmodSync(`${box.bin}/soul`, 0o755);
  assert.equal((await box.run(["install", "claude"])).code, 0);
  return box;
}

Deno.test("doctor finds nothing in a sound, installed project", async () => {
  using box = await installed();
  await box.run(["journal", "--title", "First", "It works."]);
  assert.deepEqual(await examine(box), []);
});

Deno.test("doctor finds that no hooks are registered", async () => {
  using box = committed({ "a.md": "# A\n" });
  assert.deepEqual(rulesOf(await examine(box)), ["setup/hooks-missing"]);
});

const EDITS = {
  "hooks-missing": (hooks) => delete hooks.Stop,
  "hooks-doubled": (hooks) => hooks.SessionStart.push(hooks.SessionStart[0]),
};
for (const [rule, edit] of Object.entries(EDITS)) {
  Deno.test(`doctor finds ${rule} in a host's settings`, async () => {
    using box = await installed();
    const settings = JSON.parse(box.read(SETTINGS));
    edit(settings.hooks);
    box.write({ [SETTINGS]: JSON.stringify(settings) });
    assert.deepEqual(placesOf(await examine(box)), [`${SETTINGS}:1 setup/${rule}`]);
  });
}

Deno.test("doctor finds hooks whose binary is gone", async () => {
  using box = await installed();
  Deno.removeSync(`${box.bin}/soul`);
  assert.deepEqual(rulesOf(await examine(box)), ["setup/hooks-broken"]);
});

Deno.test("doctor finds a host's settings that do not parse", async () => {
  using box = await installed();
  box.write({ [SETTINGS]: "{ nope" });
  assert.deepEqual(rulesOf(await faultsIn(box)), ["setup/hooks-broken"]);
});

Deno.test("doctor finds an edited audit record", async () => {
  using box = await installed();
  box.write({ "soul.config.yaml": ENABLED, "SOUL.md": withVoice("Plain.") });
  for (let count = 0; count < 3; count++) await box.run(["hook", "session-start"]);
  assert.deepEqual(await examine(box), []);
  const log = ".run/soul-events.jsonl";
  box.write({ [log]: box.read(log).replace("SOUL.md", "FOUL.md") });
  assert.deepEqual((await examine(box)).map(({ path, severity }) => [path, severity]), [[log, "error"]]);
});

Deno.test("doctor finds tracked state", async () => {
  using box = await installed();
  await box.run(["journal", "--title", "First", "It works."]);
  box.git("add", "-f", ".run");
  assert.deepEqual(rulesOf(await examine(box)), ["setup/tracked-state"]);
});

for (const [name, expected] of [["Wren", []], ["Otter", ["setup/name"]]]) {
  Deno.test(`doctor compares the name ${name} with an identity called Wren`, async () => {
    using box = sandbox();
    await box.run(["init", "--yes", "--for", "agent", "--name", "Wren", "--role", "Reviews pull requests"]);
    box.write({ "IDENTITY.md": box.read("IDENTITY.md").replace(/\n/, "\n\nYou are Wren.\n") });
    const findings = await faultsIn(box, { env: { MONO_AGENT_NAME: name } });
    assert.deepEqual(rulesOf(findings).filter((rule) => rule.startsWith("setup/")), expected);
  });
}

Deno.test("doctor includes what validate says of the profile", async () => {
  using box = committed({}, { "soul.config.yaml": ENABLED, "SOUL.md": "# Soul\n\nYou must always run the tests.\n" });
  const { findings } = await box.json(["validate"]);
  assert.notEqual(findings.length, 0);
  assert.deepEqual(await faultsIn(box), findings);
});
