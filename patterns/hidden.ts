// Invisible characters that ordinary writing needs. Each is sticky, and has to match a whole run of them.

const PICTURE = String.raw`[\p{Extended_Pictographic}\p{Emoji_Modifier}]`;
const SHAPED_SCRIPT = String.raw`(?![\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Han}\0-\x7f])[\p{L}\p{M}\p{Nd}]`;
const UNSPACED_SCRIPT = String.raw`[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}]`;
const RIGHT_TO_LEFT = String.raw`[\u05d0-\u05f4\u0620-\u07ff]`;
const tags = (letters: string): string =>
  [...letters].map((letter) => String.fromCodePoint(0xe0000 + letter.charCodeAt(0))).join("");
const after = (character: string): string => String.raw`(?<=[^\0-\x7f])(?<=${character})`;
const oneOf = (characters: string, place: string): string => `(?=${characters})${place}${characters}`;

// Each starts with a cheap test of the character itself, since looking up the script of its neighbour is slow.
export const NEEDED_INVISIBLES = new RegExp(
  [
    String.raw`(?=[\u200d\ufe0e\ufe0f])${after(PICTURE)}(?:\ufe0f?\u200d(?=${PICTURE})|[\ufe0e\ufe0f])`,
    String.raw`(?=\ufe0f\u20e3)(?<=[\d#*])\ufe0f`,
    // The flags of England, Scotland and Wales are the only tag sequences in use.
    String.raw`(?=${tags("g")})(?<=\u{1f3f4})${tags("gb")}(?:${["eng", "sct", "wls"].map(tags).join("|")})\u{e007f}`,
    oneOf(String.raw`[\u200c\u200d\u180b-\u180f]`, after(SHAPED_SCRIPT)),
    oneOf(String.raw`\u200b`, after(UNSPACED_SCRIPT)),
    oneOf(String.raw`[\ufe00-\ufe02\u{e0100}-\u{e011f}]`, after(String.raw`\p{sc=Han}`)),
    oneOf(
      String.raw`[\u200e\u200f\u061c]`,
      String.raw`(?:(?<=${RIGHT_TO_LEFT}[^\n]{0,40})|(?=[^\n]{0,40}${RIGHT_TO_LEFT}))`,
    ),
  ].join("|"),
  "uy",
);

/** Never innocent. A form feed and DOS's end-of-file mark are left out: old editors write them. */
export const CONCEALING = /[\0-\x08\x0e-\x19\x1b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]/u;

/** A zero-width character that splits a word, as one does to slip it past a filter. Soft hyphens belong there. */
export const SPLITS_WORD = /(?<=[a-z])[^\xada-z]{1,2}(?=[a-z])/iy;

/** The opening of a comment that is meant for a tool or for whoever fills in a template, and not for a reader. */
export const NOT_FOR_READERS = new RegExp(
  String
    .raw`^(?:soul-ignore\b|[\w-]{1,32}-(?:ignore|disable|enable|configure)\b|[<@#![{|]|[\w.-]{1,32}:(?:[\w-]|.*\n\w{1,32}:)|` +
    String.raw`(?:start|begin|end|toc|spdx|copyright|licensed|vale|cspell|optional|e\.g\.|for example|please|` +
    String.raw`describe|explain|list|state|summari[sz]e|write|fill|add|insert|replace|provide|include)\b)|` +
    String.raw`\b(?:generated|do not (?:edit|modify|remove))\b|\?$`,
  "i",
);
