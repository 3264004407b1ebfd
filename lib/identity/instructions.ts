// The prompt as the identity hook sends it: without secrets and hidden text, and cut to the host's cap.
import { type Cap, renderWithin } from "../base/cap.ts";
import { countChars, openingOf } from "../base/cut.ts";
import { MAX_SURFACED_BYTES } from "../base/limits.ts";
import { createFitter, shareOut, withMarker } from "../markdown/fit.ts";
import { type Project, usesStore } from "../project/project.ts";
import { scrub } from "../sanitise/sanitise.ts";
import { safePath } from "../sanitise/wrapper.ts";
import type { Sources } from "./guardrails.ts";
import { assemble, type PromptSection } from "./prompt.ts";

export interface SurfacedSection extends PromptSection {
  readonly cut: readonly string[];
  readonly signals: readonly string[];
}

export interface SurfacedPrompt {
  readonly text: string;
  readonly sections: readonly SurfacedSection[];
}

/** The sources of evidence that soul itself offers an agent in this project. */
export function ownSources(project: Project): Sources {
  const { folder } = project.store;
  const journal = `the journal, which has a folder for each day in ${safePath(folder.shown)}/journal`;
  return {
    ...usesStore(project) ? { "memory-search": "`soul lookup WORDS`", "memory-browse": journal } : {},
    "run-history": "`soul facts`",
  };
}

/** Fits the sections into `cap`. A short section stays whole, and two long sections get equal room. */
export function surfacePrompt(sections: readonly PromptSection[], cap: Cap): SurfacedPrompt {
  const prepared = sections.map((section) => {
    const signals = new Set<string>();
    const opening = openingOf(section.text, MAX_SURFACED_BYTES);
    const text = scrub(
      opening === section.text ? opening : withMarker({ text: opening, cut: ["the end"] }, safePath(section.source)),
      signals,
    );
    return { section, signals: [...signals], fit: createFitter(text), need: { least: 0, most: countChars(text) } };
  });
  const needs = prepared.map(({ need }) => need);
  return renderWithin(cap, needs.reduce((sum, { most }) => sum + most, 0), (budget) => {
    const shares = shareOut(budget, needs);
    const fitted = prepared.map(({ section, signals, fit }, index): SurfacedSection => {
      const kept = fit(shares[index]);
      return { ...section, text: withMarker(kept, safePath(section.source)), cut: kept.cut, signals };
    });
    return { text: assemble(fitted), sections: fitted };
  });
}
