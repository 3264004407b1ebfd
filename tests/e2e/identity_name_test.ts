import assert from "node:assert/strict";
import { readStatedName } from "../../lib/identity/introduction.ts";
import { locateInRoot } from "../../lib/project/location.ts";
import { sandbox } from "../support/sandbox.ts";
import { GITHUB_TOKEN } from "../support/secrets.ts";

const NAMES = [
  ["# Identity\n\n- **Name:** Wren\n- **Role:** Pilot", "Wren", 3],
  ["**Emoji**: 🐦\n**Name**: Wren 🐦", "Wren", 2],
  ["name: Tide Bot\r\nemoji: 🐦", "Tide Bot", 1],
  ["- Name:\n  Wren", "Wren", 1],
  ["- **Name** — Dr. Wren, the pilot", "Dr. Wren", 1],
  ['> 🐦 __Agent name:__ "Wren" (she/her)', "Wren", 1],
  ["- **名字：** 小潮（しお）", "小潮", 1],
  ["| Field | Value |\n| --- | --- |\n| **Name** | Wren |", "Wren", 3],
  ["# Identity\n\n## Name\n\n**Wren**", "Wren", 5],
  ["# Identity\n\nHello.\nYou are **Wren**, a pilot.", "Wren", 4],
  ["My name is Wren.", "Wren", 1],
  ['---\nname: "Wren"\n---\n\nA pilot.', "Wren", 2],
  ["---\nname: identity_file\n---\n\n- Name: Wren", "Wren", 5],
  ["- **Name:**\n  _(choose one)_\n\n## Your user\n\n- **Name:** Otter"],
  ["- **Name:** {{agent_name}}"],
  ["- **Name:** [Your name]"],
  ["- **Name:**\n- **Role:** Pilot"],
  ["You are an agent. You are Not alone."],
  ["| Name | Purpose |\n| --- | --- |\n| git | History |"],
  ["```yaml\nname: Wren\n```\n\n<!-- Name: Wren -->"],
  [`Name: ${GITHUB_TOKEN}`],
  ["Name: Wr\u202een"],
  [`Name: ${"Wren ".repeat(20)}`],
];
Deno.test("readStatedName() reads fields, tables, headings and sentences, and no placeholder or secret", () => {
  using box = sandbox({}, { git: false });
  const read = ([text]) => {
    box.write({ "IDENTITY.md": text });
    return [text, ...Object.values(readStatedName(locateInRoot(box.root, "IDENTITY.md", "the test")) ?? {})];
  };
  assert.deepEqual(NAMES.map(read), NAMES);
});

Deno.test("card, init and doctor read the same name from an identity", async () => {
  using box = sandbox({ "IDENTITY.md": "# Identity\n\n| Key | Value |\n| - | - |\n| Name | Wren |\n" });
  const conflicts = async (env) =>
    (await box.json(["doctor"], { env })).findings.filter(({ rule }) => rule === "setup/name").map(({ line }) => line);
  assert.equal((await box.json(["card", "--url", "https://agent.example.com"])).name, "Wren");
  await box.run(["init", "--yes"]);
  assert.deepEqual((await box.json(["status"])).name, { value: "Wren", origin: "agent.name in soul.config.yaml" });
  assert.deepEqual([await conflicts({}), await conflicts({ MONO_AGENT_NAME: "Otter" })], [[], [5]]);
});

Deno.test("a run of capitals does not make the search for a name slow", async () => {
  using box = sandbox({ "IDENTITY.md": `You are ${"A".repeat(150)}$ . `.repeat(2000) });
  const startMs = performance.now();
  assert.equal((await box.run(["card", "--url", "https://agent.example.com"])).code, 7);
  assert.ok(performance.now() - startMs < 10_000);
});

Deno.test("init prefers --name to the name in the identity", async () => {
  using box = sandbox({ "IDENTITY.md": "Name: Wren" });
  await box.run(["init", "--name", "Heron"]);
  assert.equal((await box.json(["status"])).name.value, "Heron");
});
