import { abbreviate } from "../base/printable.ts";
import { indexLines, type LineIndex } from "../base/ranges.ts";
import { decodeText, findInvalidLine } from "../base/text.ts";
import { scanDocument } from "../markdown/document.ts";
import type { Location } from "../project/location.ts";
import type { Project } from "../project/project.ts";
import { redactSecrets } from "../sanitise/secrets/find.ts";
import type { Role, Subject } from "./rule.ts";

const MAX_QUOTED_CHARS = 64;

export function createSubject(content: Uint8Array | string, path: string, role: Role, project?: Project): Subject {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  const text = decodeText(bytes);
  const derived = new Map<unknown, unknown>();
  const subject: Subject = {
    path,
    role,
    project,
    document: scanDocument(text, { path }),
    byteSize: bytes.length,
    hasInvalidBytes: findInvalidLine(bytes, text) !== undefined,
    derive<T>(compute: (subject: Subject) => T): T {
      if (!derived.has(compute)) derived.set(compute, compute(subject));
      return derived.get(compute) as T;
    },
  };
  return subject;
}

export function linesOf({ document }: Subject): LineIndex {
  return indexLines(document.text);
}

/** Prepares text from a document for a message: one short line, with secrets redacted. */
export function quote(text: string): string {
  return abbreviate(redactSecrets(text.slice(0, 4096)).replace(/\s+/g, " "), MAX_QUOTED_CHARS);
}

/** A file to check, and the role in which to check it. */
export interface Target {
  readonly file: Location;
  readonly role: Role;
}

/** The documents that the settings name. A file that is named twice gets the first of its roles. */
export function configuredTargets({ guardrails, identity, profile }: Project): Target[] {
  const targets: Target[] = [
    ...guardrails ? [{ file: guardrails, role: "guardrails" as const }] : [],
    { file: identity, role: "identity" },
    { file: profile.file, role: "profile" },
  ];
  return targets.filter(({ file }, index) => targets.findIndex((first) => first.file.path === file.path) === index);
}
