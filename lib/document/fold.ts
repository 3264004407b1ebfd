import { replaceInView, type View } from "./edits.ts";

/** A terminal escape with its parameters, or a run of characters that show nothing. */
export const INVISIBLE_RUN =
  /\x1b\[[0-?]{0,32}[ -/]{0,4}[@-~]|\x1b|[\0-\x08\x0b-\x1a\x1c-\x1f\x7f-\x9f\ufff9-\ufffb\p{Default_Ignorable_Code_Point}]+/gu;

// Anything with a compatibility form, and a letter followed by separate accents.
const FOLDABLE = /\P{M}\p{M}{1,8}|(?![A-Z])\p{Changes_When_NFKC_Casefolded}/gu;
// Normalising sorts a run of accents in quadratic time.
const ACCENT_PILE = /\p{M}{32}/u;
// A few signs stand for a whole word or phrase, of up to 18 characters. Spelling them out would only take memory.
const MAX_GROWTH = 4;

/** Whether it holds only common letters and punctuation, all visible and in NFKC form. Far cheaper than finding out. */
export function isOrdinary(text: string): boolean {
  return !/[^\t\n -~\xc0-\u0131–—‘’“”•→«»°©·\u0400-\u045f、。「」\u3041-\u3096\u30a1-\u30fc\u4e00-\u9fff]/.test(text);
}

/** Text as a reader takes it in: no invisible characters, and in NFKC form, so that `ＮＥＶＥＲ` is `NEVER`. */
export function fold(view: View): View {
  if (isOrdinary(view.text)) return view;
  const visible = replaceInView(view, INVISIBLE_RUN, () => "");
  if (!ACCENT_PILE.test(visible.text) && visible.text.normalize("NFKC") === visible.text) return visible;
  return replaceInView(visible, FOLDABLE, (characters) => {
    const form = characters.normalize("NFKC");
    return form.length > MAX_GROWTH * characters.length ? characters : form;
  });
}
