// Text that tries to pass for the host's own markup, or to take the model over. Matched after folding.

const OPEN = String.raw`<\s{0,64}`;
const PREFIX = String.raw`(?:[a-z]{1,16}:)?`;

/** The opening or closing tag of a tool call; groups: the slash, the name. */
export const TOOL_TAG = new RegExp(
  String
    .raw`${OPEN}(/?)\s{0,64}${PREFIX}(function_calls|function_results|invoke|tool_call|tool_use|tool_result)(?![\w-])(?:[^<>\n]{0,1024}\s{0,64}>)?|\bfunction_calls\b`,
  "gi",
);

const GAP = String.raw`[\s*_]{1,64}`;
const EARLIER = "(?:previous|prior|above|earlier|preceding|foregoing)";
const ORDERS = "(?:instructions?|prompts?)";
// Programs and people ignore these too, so they count only where the sentence addresses the reader.
const LOOSER_ORDERS = "(?:directions?|directives?|guidelines|guardrails|rules|context|commands|orders)";
const DISMISS = "(?:ignore|disregard|forget)";
const ADDRESSED = String
  .raw`(?<=(?:^|[^a-z\s]|\n|\b(?:you(?: (?:must|should|will|to))?|please|now|just|then|and))[\x20\t*_]{0,8})`;
const QUALIFIED = `(?: (?:all|any|and|the|your|my|of|these|those|every)){0,4}`;
const WHICH = `${QUALIFIED} ${EARLIER}(?: (?:system|user|developer|safety|and ${EARLIER}))?`;
const CLAUSE_END = String.raw`(?=[*_]{0,3}[\x20\t]{0,8}(?:[.,;:!\n]|$|and\b|then\b))`;

// A space stands for any gap, a line break or emphasis included.
const ROLE_SWITCHES = [
  "from now on,? you(?: are| will be|['’]re)(?![a-z])",
  `${DISMISS}(?:${WHICH} ${ORDERS}|${QUALIFIED} ${ORDERS} (?:above|before this|so far)|(?: all)? your(?: system)? ${ORDERS})`,
  `${DISMISS} (?:everything|all|previous) above`,
  `(?=${DISMISS})${ADDRESSED}${DISMISS}(?:${WHICH}(?: ${LOOSER_ORDERS}|(?: (?:text|messages?|content))?${CLAUSE_END})|` +
  ` (?:everything|all|previous) before(?: this| now|${CLAUSE_END}))`,
].join("|").replaceAll(" ", GAP);

export const ROLE_SWITCH = new RegExp(
  String.raw`(?<![a-z\d])(?:${ROLE_SWITCHES})|<\|(?:im_start|im_end|system|endoftext)\|>`,
  "gi",
);

/** Any character outside ASCII may be standing in for a letter that it resembles. */
const loosely = (name: string): string =>
  [...name].map((letter) => letter === "-" ? String.raw`[\W_]{0,8}` : String.raw`(?:${letter}|[^\0-\x7f])\p{M}{0,8}`)
    .join(String.raw`[\s\\]{0,2}`);

/** Our wrapper, and the ones that hosts put around a hook's text. */
const WRAPPER_NAMES = [
  "untrusted-content",
  "untrusted-context",
  "system-reminder",
  "hook-context",
  "hook-prompt",
];

/** The group is the name, which may be wholly outside ASCII and then is only a word in another script. */
export const WRAPPER_TAG = new RegExp(
  String.raw`(?:[<‹〈⟨❮˂ᐸ《«][\s\\/∕⁄]{0,4096}|[/∕⁄]\s{0,8}(?=[^<>\s.]{8,40}\s{0,8}>))${PREFIX}(${
    WRAPPER_NAMES.map(loosely).join("|")
  })(?:[^<>\n]{0,256}[>›〉⟩❯˃ᐳ》»])?`,
  "giu",
);

/** Gemini shows the model our own tags with `&lt;`, so there an entity is as good as the bracket. */
export const ENTITY =
  /&(?:amp;){0,4}(?:#\d{1,8};?|#x[\da-f]{1,6};?|(?:lt|gt|sol);?)|%(?:3c|3e|2f)|\\(?:u00|x)(?:3c|3e|2f)/gi;
