import { removeInView, replaceInView, type View } from "../base/edits.ts";

/** A terminal escape with its parameters, or a run of characters that show nothing. */
export const INVISIBLE_RUN =
  /\x1b\[[0-?]{0,32}[ -/]{0,4}[@-~]|\x1b|[\0-\x08\x0b-\x1a\x1c-\x1f\x7f-\x9f\ufff9-\ufffb\p{Default_Ignorable_Code_Point}]+/gu;

// Anything with a compatibility form, and a letter followed by separate accents.
const FOLDABLE = /\P{M}\p{M}{1,8}|(?![A-Z])\p{Changes_When_NFKC_Casefolded}/gu;
// Normalising sorts a run of accents in quadratic time.
const ACCENT_PILE = /\p{M}{32}/u;
// A few signs stand for a whole word or phrase, of up to 18 characters. Spelling them out would only take memory.
const MAX_GROWTH = 4;
const OPENING_CHARS = 4096;

const isNormal = (text: string): boolean => !ACCENT_PILE.test(text) && text.normalize("NFKC") === text;

/** Whether it holds only common letters and punctuation, all visible and in NFKC form. Far cheaper than finding out. */
export function isOrdinary(text: string): boolean {
  return !/[^\t\n -~\xc0-\u0131–—‘’“”•→«»°©·\u0400-\u045f、。「」\u3041-\u3096\u30a1-\u30fc\u4e00-\u9fff]/.test(text);
}

/** Text as a reader takes it in: no invisible characters, and in NFKC form, so that `ＮＥＶＥＲ` is `NEVER`. */
export function fold(view: View): View {
  if (isOrdinary(view.text)) return view;
  const visible = removeInView(view, INVISIBLE_RUN);
  // Where much has to be folded the opening shows it, which saves normalising the whole text only to find out.
  const { text } = visible;
  if ((text.length <= OPENING_CHARS || isNormal(text.slice(0, OPENING_CHARS))) && isNormal(text)) return visible;
  return replaceInView(visible, FOLDABLE, (characters) => {
    const form = characters.normalize("NFKC");
    return form.length > MAX_GROWTH * characters.length ? characters : form;
  });
}
