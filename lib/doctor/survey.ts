// One pass over the store. Of each document it keeps only what the checks across documents need.
import { SoulError } from "../base/errors.ts";
import type { Problem } from "../base/finding.ts";
import { bodyOf } from "../markdown/document.ts";
import { type Link, linksOf } from "../markdown/links.ts";
import type { Project } from "../project/project.ts";
import type { Subject } from "../rules/rule.ts";
import { createSubject } from "../rules/subject.ts";
import { canHaveTwin } from "../store/gate/twins.ts";
import { anchorsOf } from "../store/links.ts";
import { createdMs, isCurrent, parseNote, statusOf } from "../store/note.ts";
import type { Progress } from "../store/search/refresh.ts";
import { type Shingles, shinglesOf } from "../store/similarity.ts";
import { isEntry, isTemplate, listNotes, readNoteBytes, showNote, type Store } from "../store/store.ts";
import type { DoctorRuleId } from "../validate/doctor_rules.ts";
import { type Claim, claimsOf } from "./contradictions.ts";
import { type Succession, successionsOf } from "./decisions.ts";
import { checkNote } from "./document.ts";
import { type Mention, mentionsOf } from "./mentions.ts";

/** A mechanical remedy, for `soul curate`. */
export type Remedy =
  | { readonly kind: "link" }
  | { readonly kind: "repoint"; readonly link: Link; readonly to: string }
  | { readonly kind: "split" }
  | { readonly kind: "supersede"; readonly by: string };

export interface StoreProblem extends Problem {
  readonly name: string;
  readonly rule: DoctorRuleId;
  readonly remedy?: Remedy;
}

export interface SurveyedNote {
  readonly name: string;
  readonly title: string;
  readonly createdMs: number;
  /** It has been in force: it is not a draft, and was not turned down. */
  readonly isInForce: boolean;
  /** Not a journal entry, archived or superseded: it speaks of the present. */
  readonly isActive: boolean;
  readonly links: readonly Link[];
  readonly anchors: readonly string[];
  readonly successions: readonly Succession[];
  readonly mentions: readonly Mention[];
  readonly claims: readonly Claim[];
  readonly shingles?: Shingles;
}

export interface Survey {
  readonly store: Store;
  /** In order of name. */
  readonly notes: ReadonlyMap<string, SurveyedNote>;
  /** Those that take only one document to see. */
  readonly faults: readonly StoreProblem[];
}

export interface SurveyOptions {
  readonly progress?: Progress;
  /** Sees each document while it is in memory. */
  readonly visit?: (subject: Subject, name: string) => void;
}

// What is said of one version is no claim about another.
const OF_A_VERSION = /(?:^|[/_-])v\d+\.\d|(?:^|\/)(?:releases\/|release[-_]notes|changelog)/i;

export function readSubject(project: Project, store: Store, name: string, bytes = readNoteBytes(store, name)): Subject {
  return createSubject(bytes ?? "", showNote(store, name), "note", project);
}

export function surveyStore(project: Project, store: Store, { progress, visit }: SurveyOptions = {}): Survey {
  const listing = listNotes(store);
  const notes = new Map<string, SurveyedNote>();
  const faults: StoreProblem[] = [];
  listing.names.toSorted().forEach((name, index, { length }) => {
    progress?.(index + 1, length);
    let subject: Subject;
    try {
      const bytes = readNoteBytes(store, name, listing);
      if (!bytes) throw new SoulError("input", "is a link to nothing");
      subject = readSubject(project, store, name, bytes);
    } catch (error) {
      if (!(error instanceof SoulError)) throw error;
      faults.push({ name, rule: "store/unreadable", message: `it ${error.reason}: mend or remove it` });
      subject = readSubject(project, store, name, new Uint8Array());
    }
    const { document } = subject;
    const note = parseNote(name, document);
    const isActive = isCurrent(note);
    const isCompared = canHaveTwin(note);
    const links = linksOf(document);
    visit?.(subject, name);
    faults.push(...checkNote(note));
    notes.set(name, {
      name,
      title: note.title,
      createdMs: createdMs(note),
      isInForce: !/^\W*(?:proposed|draft|rejected|withdrawn)/i.test(statusOf(note)),
      isActive,
      links,
      anchors: anchorsOf(document),
      successions: isEntry(name) ? [] : successionsOf(note),
      mentions: isActive ? mentionsOf(document, links) : [],
      claims: isCompared && !OF_A_VERSION.test(name) ? claimsOf(subject) : [],
      shingles: isCompared || isTemplate(name) ? shinglesOf(bodyOf(document)) : undefined,
    });
  });
  return { store, notes, faults };
}
