// The public API.
export type { Capability } from "./identity/guardrails.ts";
export type { Loaded } from "./identity/profile/load.ts";
export type { Document, Section } from "./markdown/document.ts";
export type { Finding, Problem, RuleKind, Severity } from "./base/finding.ts";
export * from "./api.ts";
export type { Emitted } from "./ops/audit_emit.ts";
export type { SessionFacts, SessionList } from "./ops/facts.ts";
export type { AssembledPrompt } from "./ops/prompt.ts";
export { type ErrorKind, SoulError } from "./base/errors.ts";
export type { Report } from "./report/report.ts";
export { defineRule, type Role, type Rule, type Subject } from "./rules/rule.ts";
export type { SurfacePayload } from "./audit/payloads.ts";
export type { Shown } from "./store/show.ts";
export type { DocumentList, Listed } from "./store/search/list.ts";
export type { Hit, SearchResult } from "./store/search/lookup.ts";
