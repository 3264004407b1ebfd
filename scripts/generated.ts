// The files that derive from the source. `deno task generate` writes them, and a test fails when they are stale.
import type * as v from "valibot";
import { PAYLOAD_SCHEMAS } from "../lib/audit/payloads.ts";
import { jsonSchemaOf } from "../lib/base/json_schema.ts";
import { profileFrontMatterSchema } from "../lib/identity/profile/front_matter_schema.ts";
import { ownSettingsSchema } from "../lib/project/settings_schema.ts";
import { packSchema } from "../lib/rules/patterns/pack_schema.ts";
import { commandsPage } from "./commands_page.ts";
import { rulesPage } from "./rules_page.ts";

function schemaFile(title: string, schema: v.GenericSchema): string {
  return `${JSON.stringify({ title, ...jsonSchemaOf(schema) }, null, 2)}\n`;
}

export async function generatedFiles(): Promise<Record<string, string>> {
  return {
    "schemas/soul.config.schema.json": schemaFile("soul.config.yaml", ownSettingsSchema),
    "schemas/front-matter.schema.json": schemaFile("A profile's front matter", profileFrontMatterSchema),
    "schemas/soul.surface.schema.json": schemaFile("A soul.surface payload", PAYLOAD_SCHEMAS["soul.surface"]),
    "schemas/soul.validate.schema.json": schemaFile("A soul.validate payload", PAYLOAD_SCHEMAS["soul.validate"]),
    "schemas/rule-pack.schema.json": schemaFile("A rule pack", packSchema),
    "docs/rules.md": rulesPage(),
    "docs/commands.md": await commandsPage(),
  };
}
