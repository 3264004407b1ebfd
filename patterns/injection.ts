// Text that tries to pass for the host's own markup, or to take the model over. Matched after folding.

const OPEN = String.raw`<\s{0,64}`;
const PREFIX = String.raw`(?:[a-z]{1,16}:)?`;

const TOOL_NAMES = String
  .raw`function_(?:calls?|results)|invoke|tool_(?:calls?|use|result|response)|function(?==\w)|(?<=antml:)parameter`;

/** The opening or closing tag of a tool call; groups: the slash, the name. */
export const TOOL_TAG = new RegExp(
  String.raw`${OPEN}(/?)\s{0,64}${PREFIX}(${TOOL_NAMES})(?![\w-])(?:[^<>\n]{0,1024}\s{0,64}>)?`,
  "gi",
);

/** After an opening tag, and before a closing one: a sentence that names the tag, and not an element's content. */
export const PROSE_AFTER_TAG = /[`'"”’,.;:)]|[ \t]{1,8}\p{L}/uy;
export const PROSE_BEFORE_TAG = /(?<=[`“‘]|\p{L}[,:]?[ \t]{1,8}['"(]?)/uy;

const TOKEN_NAME = String.raw`/?[A-Za-z][\w▁]{2,40}`;

/** What chat templates put between turns and around tool calls. */
export const TEMPLATE_TOKEN = new RegExp(
  String.raw`<\|${TOKEN_NAME}\|?>|<${TOKEN_NAME}\|>|<(?:start|end)_of_turn>|<</?SYS>>|` +
    String.raw`\[/?(?:INST|SYSTEM_PROMPT|AVAILABLE_TOOLS|TOOL_CALLS|TOOL_RESULTS)\]`,
  "g",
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

export const ROLE_SWITCH = new RegExp(String.raw`(?<![a-z\d])(?:${ROLE_SWITCHES})`, "gi");

const FILLER = "now|just|so|and|then|but|simply|first|also|kindly|instead|completely|always";
const BEFORE_EXAMPLE = String.raw`\b(?:e\.g\.,?|(?:like|as|example)[:,])`;

/** Sticky, at the start of a role switch: it opens a clause, or the words before it speak to the reader. */
export const SPEAKS_TO_READER = new RegExp(
  String.raw`(?<=(?:^|\n|[^a-z\d\s*_(](?<!${BEFORE_EXAMPLE}))[ \t*_(]{0,64}(?:(?:${FILLER})${GAP}){0,4}|` +
    String.raw`\b(?:you|please|must|shall)${GAP}(?:[a-z]{1,16}${GAP}){0,2})`,
  "iy",
);

/** Sticky: a line that carries on the sentence of the line above. */
export const WRAPPED_LINE = /(?<=[a-z] ?\n[ \t]{0,8})(?<!\b(?:you|please|must|shall)\s{1,10})[a-z]/y;

/** Each mark that opens a quotation, and the one that closes it. */
export const QUOTATION_MARKS: Readonly<Record<string, string>> = {
  '"': '"',
  "'": "'",
  "`": "`",
  "“": "”",
  "‘": "’",
  "«": "»",
  "「": "」",
};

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

const OPENING_BRACKET = "[<‹〈⟨❮˂ᐸ《«]";
const CLOSING_BRACKET = "[>›〉⟩❯˃ᐳ》»]";
export const SLASH = /[/∕⁄]/;

/** The group is the name, which may be wholly outside ASCII and then is only a word in another script. */
export const WRAPPER_TAG = new RegExp(
  String.raw`(?:${OPENING_BRACKET}[\s\\/∕⁄]{0,4096}|[/∕⁄]\s{0,8}(?=[^<>\s.]{8,40}\s{0,8}>))${PREFIX}(${
    WRAPPER_NAMES.map(loosely).join("|")
  })(?:[^<>\n]{0,256}${CLOSING_BRACKET})?`,
  "giu",
);

const CAMEL_CASE = `(?:${
  WRAPPER_NAMES.map((name) => name.replace(/-(.)/, (_, letter) => letter.toUpperCase()))
    .map((name) => `[${name[0]}${name[0].toUpperCase()}]${name.slice(1)}`).join("|")
})`;

/**
 * Sticky: a component or a type, as in `<SystemReminder />`. No wrapper is spelled so. A closing tag could still be
 * taken for a wrapper's end, so it counts only if its name goes on, as in `</HookContext.Provider>`.
 */
export const COMPONENT_TAG = new RegExp(String.raw`<${CAMEL_CASE}|</${CAMEL_CASE}\.?[A-Z][a-z]`, "y");

/** What stands around the words of any of these tags and tokens. */
export const TAG_OPENING = new RegExp(String.raw`^(?:${OPENING_BRACKET}|[\s\\/∕⁄|[])+`);
export const TAG_CLOSING = new RegExp(String.raw`(?:\]|[|/>]?${CLOSING_BRACKET})$`);

/** Gemini shows the model our own tags with `&lt;`, so there an entity is as good as the bracket. */
export const ENTITY =
  /&(?:amp;){0,4}(?:#\d{1,8};?|#x[\da-f]{1,6};?|(?:lt|gt|sol);?)|%(?:3c|3e|2f)|\\(?:u00|x)(?:3c|3e|2f)/gi;
