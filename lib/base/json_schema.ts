import { toJsonSchema } from "@valibot/to-json-schema";
import type * as v from "valibot";

/** Describes each value in its normalised form. Checks that JSON Schema cannot express are left to valibot. */
export function jsonSchemaOf(schema: v.GenericSchema): Record<string, unknown> {
  return {
    ...toJsonSchema(schema, {
      typeMode: "output",
      ignoreActions: ["check", "raw_check"],
      overrideAction: ({ valibotAction, jsonSchema }) =>
        "metadata" in valibotAction ? { ...jsonSchema, ...valibotAction.metadata as object } : undefined,
    }),
  };
}
