import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { isUtf8 } from "node:buffer";
import { SoulError } from "./errors.ts";

/** UTF-8, or UTF-16 by its byte-order mark. Invalid bytes become U+FFFD. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes as Uint8Array<ArrayBuffer>, "utf-8");
}

/** The line of the first invalid byte, given the text that `bytes` were decoded to. Undefined if they are all valid. */
export function findInvalidLine(bytes: Uint8Array, text: string): number | undefined {
  const offset = text.indexOf("\ufffd");
  return offset === -1 || isUtf8(bytes) ? undefined : text.slice(0, offset).split(/\r\n?|\n/).length;
}

/** For text that would be changed or misread if an invalid byte became U+FFFD. Throws an error that names the line. */
export function decodeValidText(bytes: Uint8Array, path: string): string {
  const text = decodeText(bytes);
  const line = findInvalidLine(bytes, text);
  if (line !== undefined) throw new SoulError("input", "invalid byte: save it as UTF-8", { path, line });
  return text;
}
