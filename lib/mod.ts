// The public API.
export type { Document, Section } from "./document/document.ts";
export type { Finding, Severity } from "./document/finding.ts";
export { SoulError } from "./project/errors.ts";
export { defineRule, type Problem, type Role, type Rule, type Subject } from "./rules/rule.ts";
