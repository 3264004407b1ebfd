// What `journal` and `write` have in common.
import { isUtf8 } from "node:buffer";
import * as v from "valibot";
import { SoulError } from "../base/errors.ts";
import { MAX_DOCUMENT_BYTES } from "../base/limits.ts";
import { printable } from "../base/printable.ts";
import { list, oneLine } from "../base/schema.ts";
import { decodeText } from "../base/text.ts";
import type { Paint } from "../report/style.ts";
import { formatFindings } from "../report/text.ts";
import type { Written } from "../write/store.ts";
import { type Call, optional, required } from "./operation.ts";

export const title: v.GenericSchema<unknown, string> = oneLine(200);
export const tags = optional(list(oneLine(64)), "A,B", "Tags. A write adds tags and never drops one");
export const text = optional(v.string("must be text"), "TEXT", "Your own words, in Markdown. Default: standard input");
/** In the place of `text`, for an edge that has no standard input to fall back on. */
export const requiredText = required(v.string("must be text"), "TEXT", "Your own words, in Markdown");

export async function readWords(given: string | undefined, call: Call): Promise<string> {
  const bytes = given === undefined || given === "-"
    ? await call.readInput?.(MAX_DOCUMENT_BYTES, "unless typed")
    : undefined;
  if (!bytes) return given ?? "";
  const words = decodeText(bytes);
  if (words.includes("\ufffd") && !isUtf8(bytes)) throw new SoulError("input", "standard input is not UTF-8");
  return words;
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
