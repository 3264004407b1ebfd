import { AgentCard } from "@a2a-js/sdk";
import assert from "node:assert/strict";
import { sandbox } from "../support/sandbox.ts";

const ADDRESS = "https://agent.example.com/a2a";
const CARD = ["card", "--url", ADDRESS];
const OWN = { "soul.config.yaml": "agent: { name: Heron }" };
const MONO = { "mono-agent.config.json": '{ "agent": { "name": "Wren" } }' };

/** Protocol Buffers' JSON leaves out what is empty. */
function withoutEmpty(value) {
  const isEmpty = (item) => item === "" || (typeof item === "object" && Object.keys(item).length === 0);
  return JSON.parse(JSON.stringify(value), (_key, item) => isEmpty(item) ? undefined : item);
}

Deno.test("the card loses nothing on its way through the A2A SDK", async () => {
  using box = sandbox({ ...OWN, "IDENTITY.md": "## Role\n\nPilot ships.\n" });
  const card = JSON.parse((await box.run(CARD)).stdout);
  assert.deepEqual(withoutEmpty(AgentCard.toJSON(AgentCard.fromJSON(card))), withoutEmpty(card));
  assert.deepEqual([card.name, card.description, card.supportedInterfaces[0].url], ["Heron", "Pilot ships.", ADDRESS]);
  assert.deepEqual(await box.json(CARD), card);
});

const NAMES = [
  ["mono-agent's setting", MONO, {}, [], "Wren"],
  ["our setting before mono-agent's", { ...MONO, ...OWN }, {}, [], "Heron"],
  ["the variable before a setting", OWN, { MONO_AGENT_NAME: "Tern" }, [], "Tern"],
  ["a setting when the variable is blank", OWN, { MONO_AGENT_NAME: " " }, [], "Heron"],
  ["--name before all else", OWN, { MONO_AGENT_NAME: "Tern" }, ["--name", "Skua"], "Skua"],
];
for (const [source, files, env, flags, name] of NAMES) {
  Deno.test(`the card's name is ${source}`, async () => {
    using box = sandbox({ ...files, "IDENTITY.md": "Pilot." });
    assert.equal((await box.json([...CARD, ...flags], { env })).name, name);
  });
}

const DESCRIPTIONS = [
  ["the Role", "# Identity\n\nHello.\n\n## Role\n\nPilot.\n\n## Boundaries\n\nStay.", "Pilot."],
  ["a Role with CRLF and a BOM", "\ufeff## Role\r\n\r\nPilot\r\nships.\r\n", "Pilot\nships."],
  ["a decorated Role at another level", "Hello.\n\n### **Role:**\n\nPilot.", "Pilot."],
  ["the first paragraph without a Role", "---\na: b\n---\n# Identity\n\nFirst.\n\nSecond.", "First."],
  ["the first paragraph when the Role is unfilled", "First.\n\n## Role\n\n<!-- Fill in -->\n", "First."],
  ["not a Role in a code fence", "```\n## Role\nQuoted.\n```\n\nFirst.", "First."],
  ["free of comments", "## Role\n\n<!-- private -->\nPilot.", "Pilot."],
  ["a Role field", "- **Name:** Wren\n- **Vibe:** Calm\n- **Role:** Pilots\n  ships", "Pilots ships"],
  ["a Role in a table", "| Key | Value |\n| - | - |\n| Name | Wren |\n| Role | Pilot |", "Pilot"],
  ["a Creature field before the prose", "Fill this in.\n\n- **Name:** Wren\n- **Creature:** A sea bird", "A sea bird"],
  ["the prose after other fields", "**Name:** Wren\n**Emoji:** 🐦\n\nPilots ships.", "Pilots ships."],
  [
    "a first paragraph that has a colon",
    "I have one job: piloting ships.\n\nSecond.",
    "I have one job: piloting ships.",
  ],
  ["the name when the fields are unfilled", "Fill this in.\n\n- **Name:**\n  _(a name)_\n- **Vibe:** [TBD]", "Heron"],
  ["the name when there is no prose", "# Identity", "Heron"],
];
for (const [what, identity, description] of DESCRIPTIONS) {
  Deno.test(`the card's description is ${what}`, async () => {
    using box = sandbox({ ...OWN, "IDENTITY.md": identity });
    assert.equal((await box.json(CARD)).description, description);
  });
}

const REFUSALS = [
  ["no name", { "IDENTITY.md": "Pilot." }, CARD, 7, /--name/],
  ["no identity", OWN, CARD, 2, /IDENTITY\.md/],
  ["no URL", OWN, ["card"], 7, /--url/],
  ["a URL without a scheme", OWN, ["card", "--url", "agent.example.com"], 7, /http/],
  ["a URL with a user", OWN, ["card", "--url", "https://me@agent.example.com"], 7, /password/],
];
for (const [fault, files, args, code, pattern] of REFUSALS) {
  Deno.test(`card refuses ${fault}`, async () => {
    using box = sandbox(files);
    const result = await box.run(args);
    assert.deepEqual([result.code, result.stdout], [code, ""]);
    assert.match(result.stderr, pattern);
  });
}
