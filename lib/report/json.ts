import { escapeInJson } from "../base/json.ts";

/** Like JSON.stringify, but also escapes the control and direction characters that a terminal would act on. */
export function formatJson(value: unknown, indent = 2): string {
  return escapeInJson(JSON.stringify(value, null, indent), /[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g);
}
