// The public API.
export type { Capability } from "./context/guardrails.ts";
export type { Loaded } from "./context/load.ts";
export type { Document, Section } from "./document/document.ts";
export type { Finding, Severity } from "./document/finding.ts";
export * from "./library/api.ts";
export type { Emitted } from "./ops/audit_emit.ts";
export type { SessionFacts, SessionList } from "./ops/facts.ts";
export type { AssembledPrompt } from "./ops/prompt.ts";
export { type ErrorKind, SoulError } from "./project/errors.ts";
export type { Report } from "./report/report.ts";
export { defineRule, type Problem, type Role, type Rule, type Subject } from "./rules/rule.ts";
export type { SurfacePayload } from "./state/audit/payloads.ts";
export type { Hit } from "./store/search/lookup.ts";
