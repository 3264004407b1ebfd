const UNPRINTABLE =
  /[\0-\x08\x0a-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u206f\ufeff\u{e0000}-\u{e0fff}]/gu;

export function nameCodePoint(character: string): string {
  return `U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0")}`;
}

/** Makes text safe for a terminal or a log: escapes, line breaks and direction marks are written as `<U+XXXX>`. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `<${nameCodePoint(character)}>`);
}

/** Cuts text to at most `maxChars` code points. Text that was cut ends in an ellipsis. */
export function abbreviate(text: string, maxChars: number): string {
  const characters = [...text.slice(0, 2 * maxChars + 2)];
  return characters.length <= maxChars ? text : `${characters.slice(0, maxChars - 1).join("")}…`;
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}
