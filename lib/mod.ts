// The public API.
export type { Document, Section } from "./document/document.ts";
export type { Finding, Severity } from "./document/finding.ts";
export { SoulError } from "./project/errors.ts";
export type { Problem, Role, Rule, Subject } from "./rules/rule.ts";
