// What `journal` and `write` have in common.
import * as v from "valibot";
import { MAX_DOCUMENT_BYTES } from "../base/limits.ts";
import { printable } from "../base/printable.ts";
import type { Runtime } from "../base/runtime.ts";
import { list, oneLine } from "../base/schema.ts";
import { decodeValidText } from "../base/text.ts";
import type { Project } from "../project/project.ts";
import type { Paint } from "../report/style.ts";
import { formatFindings } from "../report/text.ts";
import { createGate, type Gate, type GateOptions } from "../store/gate/gate.ts";
import { loadRules } from "../validate/registry.ts";
import type { Written } from "../write/store.ts";
import { type Call, optional, required } from "./operation.ts";

export const title: v.GenericSchema<unknown, string> = oneLine(200);
export const tags = optional(list(oneLine(64)), "A,B", "Tags. A write adds tags and never drops one");
export const paths = optional(
  list(oneLine(256)),
  "GLOB,...",
  "The files that it is about, such as src/tides/**. A write adds to them",
);
export const text = optional(v.string("must be text"), "TEXT", "Your own words, in Markdown. Default: standard input");
/** In the place of `text`, for an edge that has no standard input to fall back on. */
export const requiredText = required(v.string("must be text"), "TEXT", "Your own words, in Markdown");

export async function readWords(given: string | undefined, call: Call): Promise<string> {
  const bytes = given === undefined || given === "-"
    ? await call.readInput?.(MAX_DOCUMENT_BYTES, "unless typed")
    : undefined;
  return bytes ? decodeValidText(bytes, "standard input") : given ?? "";
}

export function describeWritten({ path, outcome, findings }: Written, _input: unknown, paint: Paint): string {
  const result = {
    written: `Wrote ${path}`,
    unchanged: `${path} holds this already`,
    refused: "Refused: nothing was written",
  };
  return [...formatFindings(findings, paint), printable(result[outcome])].join("\n");
}

export const isRefused = ({ outcome }: Written): boolean => outcome === "refused";

export async function openGate(project: Project, runtime: Runtime, options?: GateOptions): Promise<Gate> {
  return createGate(project, await loadRules(project), runtime, options);
}
