import type { AgentCard } from "@a2a-js/sdk";
import { findUnder, scanDocument, withoutComments } from "../markdown/document.ts";
import { scrub } from "../sanitise/sanitise.ts";

/** The identity's Role, else its first paragraph. A card is public, so comments and secrets stay out. */
function describe(identity: string): string {
  const document = scanDocument(identity);
  const role = findUnder(document, (title) => /^\W*role\W*$/i.test(title));
  const paragraphs = document.blocks.filter(({ kind }) => kind === "paragraph");
  const texts = [...role ? [role] : [], ...paragraphs].map((range) => withoutComments(document, range).trim());
  return scrub(texts.find((text) => text !== "") ?? "");
}

/** An A2A 1.0 Agent Card. `version` is the agent's own. */
export function createCard(name: string, identity: string, url: string, version: string) {
  const description = describe(identity) || name;
  const modes = ["text/plain"];
  return {
    name,
    description,
    version,
    supportedInterfaces: [{ url, protocolBinding: "JSONRPC", protocolVersion: "1.0", tenant: "" }],
    provider: undefined,
    capabilities: { extensions: [] },
    securitySchemes: {},
    securityRequirements: [],
    defaultInputModes: modes,
    defaultOutputModes: modes,
    // The protocol requires a skill.
    skills: [{
      id: "role",
      name: "Role",
      description,
      tags: ["role"],
      examples: [],
      inputModes: [],
      outputModes: [],
      securityRequirements: [],
    }],
    signatures: [],
  } satisfies AgentCard;
}
