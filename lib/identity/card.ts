import type { AgentCard } from "@a2a-js/sdk";
import { scanDocument } from "../markdown/document.ts";
import { scrub } from "../sanitise/sanitise.ts";
import { findRole } from "./introduction.ts";

/** An A2A 1.0 Agent Card. `version` is the agent's version, not the protocol's. */
export function createCard(name: string, identity: string, url: string, version: string) {
  // A card is public, so secrets and hidden text are taken out.
  const description = scrub(findRole(scanDocument(identity)) ?? "") || name;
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
