import { escapeInJson } from "../base/json.ts";

/** JSON that is safe on a terminal too: what JSON.stringify leaves raw, and a terminal would obey, is escaped. */
export function formatJson(value: unknown, indent = 2): string {
  return escapeInJson(JSON.stringify(value, null, indent), /[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g);
}
