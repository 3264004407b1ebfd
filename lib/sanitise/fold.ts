import { removeInView, replaceInView, type View } from "../base/edits.ts";

/** A terminal escape with its parameters, or a run of characters that show nothing. */
export const INVISIBLE_RUN =
  /\x1b\[[0-?]{0,32}[ -/]{0,4}[@-~]|\x1b|[\0-\x08\x0b-\x1a\x1c-\x1f\x7f-\x9f\ufff9-\ufffb\p{Default_Ignorable_Code_Point}]+/gu;

// Anything with a compatibility form, and a letter followed by separate accents.
const FOLDABLE = /\P{M}\p{M}{1,8}|(?![A-Z])\p{Changes_When_NFKC_Casefolded}/gu;
// Normalising sorts a run of accents in quadratic time.
const LONG_ACCENT_RUN = /\p{M}{32}/u;
// A few characters normalise to a whole phrase, of up to 18 characters. Expanding those would only waste memory.
const MAX_GROWTH = 4;
const OPENING_CHARS = 4096;

const isNormal = (text: string): boolean => !LONG_ACCENT_RUN.test(text) && text.normalize("NFKC") === text;

/**
 * A fast check that the text has only common letters and punctuation, which are all visible and already in NFKC form.
 */
export function isOrdinary(text: string): boolean {
  return !/[^\t\n -~\xc0-\u0131–—‘’“”•→«»°©·\u0400-\u045f、。「」\u3041-\u3096\u30a1-\u30fc\u4e00-\u9fff]/.test(text);
}

/** Removes invisible characters and normalises to NFKC, so that patterns see `ＮＥＶＥＲ` as `NEVER`. */
export function fold(view: View): View {
  if (isOrdinary(view.text)) return view;
  const visible = removeInView(view, INVISIBLE_RUN);
  // Test the start first. Text that needs much folding usually fails there, which saves normalising all of it.
  const { text } = visible;
  if ((text.length <= OPENING_CHARS || isNormal(text.slice(0, OPENING_CHARS))) && isNormal(text)) return visible;
  return replaceInView(visible, FOLDABLE, (characters) => {
    const form = characters.normalize("NFKC");
    return form.length > MAX_GROWTH * characters.length ? characters : form;
  });
}
