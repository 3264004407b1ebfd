// The text of the files that init creates.

export interface SettingsChoices {
  /** The path of the JSON Schema, from the root. */
  readonly schema: string;
  /** Absent when Loa's file holds the profile's settings. */
  readonly profileEnabled?: boolean;
  /** Absent when mono-agent's file holds the agent's settings. */
  readonly agent?: { readonly name: string; readonly soulPath?: string };
  readonly include: readonly string[];
}

const PROMPTS: Readonly<Record<string, string>> = {
  "What I am": "What is this project, who is it for, and what does it do for them?",
  "What I am not": "What do people mistake it for? What has it chosen to leave out?",
  "Voice": "How does it sound, in its docs, messages and reviews?",
  "Discipline": "What habits keep it sound? Describe them; rules go in CLAUDE.md or AGENTS.md.",
  "Influences": "Which projects, books or ideas shaped it?",
};

export const DEFAULT_ROLE = "Help to build and maintain this project.";

/** A JSON string is also a valid YAML string, so this quotes any name safely. */
const quoted = (text: string): string => JSON.stringify(text);

export function settingsText({ schema, profileEnabled, agent, include }: SettingsChoices): string {
  const profile = `# The profile: SOUL.md describes the project, and reaches the model as untrusted text.
soul_identity_doc:
  enabled: ${profileEnabled}
  surface_max_chars: 6000
`;
  const instructions = agent && `# A label. It never enters a prompt.
agent:
  name: ${quoted(agent.name)}

# The agent's instructions. Without soulPath, the guardrails are built in.
context:
  identityPath: IDENTITY.md
${agent.soulPath ? `  soulPath: ${quoted(agent.soulPath)}\n` : ""}`;
  const store = include.length > 0 && `# Memory that the project keeps already. It stays where it is.
store:
  include:
${include.map((path) => `    - ${quoted(path.replace(/\/$/, ""))}\n`).join("")}`;
  return [`# yaml-language-server: $schema=${schema}\n`, profileEnabled !== undefined && profile, instructions, store]
    .filter(Boolean).join("\n");
}

/** The prompts are comments, so that an unfilled prompt never reaches a model. */
export function profileText(subject: string): string {
  const sections = Object.entries(PROMPTS).map(([title, prompt]) => `## ${title}\n\n<!-- ${prompt} -->\n`);
  return [`---\nschema_version: "1.0"\nidentity_for: ${subject}\n---\n`, ...sections].join("\n");
}

export function identityText(name: string, role: string, knowledge: readonly string[]): string {
  const references = knowledge.length > 0
    ? `Read these when you need them:\n\n${knowledge.map((file) => `- \`${file}\``).join("\n")}`
    : "Learn about the project from its files.";
  return `# Identity

You are ${name}, this project's agent.

## Role

${role}

## Knowledge

${references}

## Boundaries

- Work inside this project unless you are asked to go elsewhere.
- Get consent before anything that deletes, publishes or spends.
- When you make a mistake, say so.
`;
}
