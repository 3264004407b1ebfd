import { type Cap, NO_CAP, renderWithin } from "../../base/cap.ts";
import { countChars } from "../../base/cut.ts";
import { bodyOf, type Document } from "../../markdown/document.ts";
import { createFitter, withMarker } from "../../markdown/fit.ts";
import { sanitise } from "../../sanitise/sanitise.ts";
import { safePath, wrap } from "../../sanitise/wrapper.ts";

export interface Loaded {
  /** Empty if the document has no body and there is nothing to say above it. */
  readonly text: string;
  /** The titles of the sections that lost text. */
  readonly cut: readonly string[];
  readonly signals: readonly string[];
  /** Of the whole sanitised body. */
  readonly bodyChars: number;
}

export interface ProfileOptions {
  readonly path: string;
  readonly maxChars: number;
  readonly cap?: Cap;
  /** Lines to stand above the wrapper, within the same cap. */
  readonly warnings?: readonly string[];
}

/** A profile as a model gets it: sanitised, cut to fit, and wrapped. */
export function loadProfile(
  document: Document,
  { path, maxChars, cap = NO_CAP, warnings = [] }: ProfileOptions,
): Loaded {
  const { text: body, signals } = sanitise(bodyOf(document));
  if (body === "") return { text: warnings.join("\n"), cut: [], signals, bodyChars: 0 };
  const file = safePath(path);
  const bodyChars = countChars(body);
  const fit = createFitter(body);
  return renderWithin(cap, maxChars, (budget) => {
    const fitted = fit(budget);
    return {
      text: [...warnings, wrap("L7", withMarker(fitted, file), file)].join("\n"),
      cut: fitted.cut,
      signals,
      bodyChars,
    };
  });
}
