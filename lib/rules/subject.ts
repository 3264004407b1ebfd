import { isUtf8 } from "node:buffer";
import { abbreviate } from "../base/printable.ts";
import { indexLines, type LineIndex } from "../base/ranges.ts";
import { decodeText } from "../base/text.ts";
import { scanDocument } from "../markdown/document.ts";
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
    hasInvalidBytes: text.includes("\ufffd") && !isUtf8(bytes),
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

/** A piece of the document, made fit to appear in a message. */
export function quote(text: string): string {
  return abbreviate(redactSecrets(text.slice(0, 4096)).replace(/\s+/g, " "), MAX_QUOTED_CHARS);
}
