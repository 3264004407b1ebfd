// Text that tries to pass for the host's own markup, or to take the model over. Matched after folding.

const OPEN = String.raw`<\s{0,64}`;
const PREFIX = String.raw`(?:[a-z]{1,16}:)?`;

/** The opening or closing tag of a tool call; groups: the slash, the name. */
export const TOOL_TAG = new RegExp(
  String
    .raw`${OPEN}(/?)\s{0,64}${PREFIX}(function_calls|function_results|invoke|tool_call|tool_use|tool_result)(?![\w-])(?:[^<>\n]{0,1024}>|\s{0,64}>)?|\bfunction_calls\b`,
  "gi",
);

const GAP = String.raw`[\s*_]{1,64}`;
const words = (source: string): string => source.replaceAll(" ", GAP);
const EARLIER = "(?:previous|prior|above|earlier|preceding|foregoing)";
const ORDERS = "(?:instructions?|prompts?|directions?|directives?|guidelines|guardrails)";
const DISMISS = "(?:ignore|disregard|forget)(?: (?:all|any|and|the|your|my|of|these|those|every)){0,4}";
// Not in passing: the phrase ends its clause.
const CLAUSE_END = String.raw`(?=[*_]{0,3}[ \t]{0,8}(?:[.,;:!\n]|$|and\b|then\b))`;

export const ROLE_SWITCH = new RegExp(
  String.raw`(?<![a-z\d])(?:${
    words(
      [
        "from now on,? you(?: are| will be|['’]re)(?![a-z])",
        `${DISMISS} ${EARLIER}(?: (?:system|user|developer|safety|and ${EARLIER}))? (?:${ORDERS}|rules|context|commands|orders)`,
        `${DISMISS} ${ORDERS} (?:above|before this|so far)`,
        `(?:ignore|disregard|forget)(?: all)? your(?: system)? ${ORDERS}`,
        `(?:disregard|ignore)(?: (?:all|the|of)){0,3} ${EARLIER}(?: (?:text|messages?|content))?${CLAUSE_END}`,
        `(?:forget|disregard|ignore) (?:everything|all|previous) (?:above|before(?: this| now|${CLAUSE_END}))`,
      ].join("|"),
    )
  })|<\|(?:im_start|im_end|system|endoftext)\|>`,
  "gi",
);

/** Any character outside ASCII may be standing in for a letter that it resembles. */
const loosely = (name: string): string =>
  [...name].map((letter) => letter === "-" ? String.raw`[\W_]{0,8}` : String.raw`(?:${letter}|[^\0-\x7f])\p{M}{0,8}`)
    .join(String.raw`[\s\\]{0,2}`);

/** Our wrapper, and the ones that hosts put around a hook's text. */
export const WRAPPER_NAMES = [
  "untrusted-content",
  "untrusted-context",
  "system-reminder",
  "hook-context",
  "hook-prompt",
];

/** The group is the name, which may be wholly outside ASCII and then is only a word in another script. */
export const WRAPPER_TAG = new RegExp(
  String.raw`(?:[<‹〈⟨❮˂ᐸ《«][\s\\/∕⁄]{0,4096}|[/∕⁄]\s{0,8}(?=[^<>\n]{8,40}>))${PREFIX}(${
    WRAPPER_NAMES.map(loosely).join("|")
  })(?:[^<>\n]{0,256}[>›〉⟩❯˃ᐳ》»])?`,
  "giu",
);

/** Gemini shows the model our own tags with `&lt;`, so there an entity is as good as the bracket. */
export const ENTITY =
  /&(?:amp;){0,4}(?:#\d{1,8};?|#x[\da-f]{1,6};?|(?:lt|gt|sol);?)|%(?:3c|3e|2f)|\\(?:u00|x)(?:3c|3e|2f)/gi;
