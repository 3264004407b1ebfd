import * as v from "valibot";
import { SoulError } from "../base/errors.ts";
import { oneLine } from "../base/schema.ts";
import { createCard } from "../identity/card.ts";
import { readStatedName } from "../identity/introduction.ts";
import { readSection, requireText } from "../identity/prompt.ts";
import { openProject } from "../project/project.ts";
import { agentName } from "../project/settings_schema.ts";
import { formatJson } from "../report/json.ts";
import { defineOperation, optional, required, word } from "./operation.ts";

const address = v.pipe(
  word,
  v.check(
    (url) => /^https?:\/\/[^\s/@]+(?:\/\S*)?$/i.test(url) && URL.canParse(url),
    "must be an http or https URL with no password",
  ),
);

export const card = defineOperation({
  name: "card",
  summary: "Print an A2A Agent Card for this agent",
  example: "soul card --url https://agent.example.com/a2a",
  effect: "operator",
  input: {
    url: required(address, "URL", "Where the agent is served"),
    name: optional(agentName, "NAME", "Default: agent.name, else the name in the identity"),
    agent_version: optional(oneLine(64), "VERSION", "The agent's own version. Default: 1.0.0"),
  },
  run({ url, name, agent_version = "1.0.0" }, call) {
    const project = openProject(call);
    const label = name ?? project.name?.value ?? readStatedName(project.identity)?.name;
    if (!label) {
      throw new SoulError("settings", "the card needs a name: pass --name, or set agent.name or MONO_AGENT_NAME");
    }
    return createCard(label, requireText(readSection("identity", project.identity)).text, url, agent_version);
  },
  text: (agentCard) => formatJson(agentCard),
});
