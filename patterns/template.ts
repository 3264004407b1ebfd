const PROMPT_WORD =
  "(?:your|insert|describe|enter|fill|add|replace|todo|tbd|placeholder|pick|choose|(?:project|agent)[ _-]name)";

/** A template's placeholders. Code spans match too, so that the caller can skip the placeholders inside them. */
export const TEMPLATE_TEXT = new RegExp(
  [
    "`[^`\\n]{1,200}`",
    String.raw`\{(?<!\$.)\{[^{}\n]{1,60}\}\}`,
    String.raw`\[${PROMPT_WORD}(?![a-z])[^\[\]\n]{0,100}\](?![(\[:])`,
    String.raw`\[(?:[^\[\]\n]{0,60} (?:goes )?here|name)\](?![(\[:])`,
    String.raw`<${PROMPT_WORD}(?![a-z])[^<>\n]{0,100}>`,
    // A hint in emphasised brackets, standing alone or after a label.
    String.raw`[_*]\((?<=(?:^|:[*]{0,2})[ \t]{0,8}..)[^()\n]{3,120}\)[_*](?=[ \t]*$)`,
    String.raw`T(?<=(?:^|:)[ \t*_>-]{0,8}.)(?:ODO|BD)(?=[*_]{0,2}(?::|[. \t]{0,4}$))`,
    "lorem ipsum",
  ].join("|"),
  "gim",
);
