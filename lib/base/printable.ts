const UNPRINTABLE =
  /[\0-\x08\x0a-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u206f\ufeff\u{e0000}-\u{e0fff}]/gu;

export function nameCodePoint(character: string): string {
  return `U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0")}`;
}

/** One line that a terminal or a log shows as it is: escapes, line breaks and direction marks are spelled out. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `<${nameCodePoint(character)}>`);
}

/** At most `maxChars` code points, ending in an ellipsis if that cut it. */
export function abbreviate(text: string, maxChars: number): string {
  const characters = [...text.slice(0, 2 * maxChars + 2)];
  return characters.length <= maxChars ? text : `${characters.slice(0, maxChars - 1).join("")}…`;
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}
