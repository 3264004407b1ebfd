// The wording of rules. Each is matched against one sentence or clause, on one line and without its markup.
// A pattern that is not anchored looks only a bounded way ahead, so matching stays linear.

/** The keyword, and the word that has to be a verb. */
export const LEADING =
  /^(?:please,? )?(always|never(?:,? ever)?|do not|do ?n'?t|dont|must(?: not| never| always|n'?t)?|shall(?: not| never)?|should(?: not| never| always|n'?t)?)(?:, [^,]{1,40},)?,? (?:(?:ever|just|also|first|only|(?!(?:app|rep|supp|re)ly)\w{2,20}ly) )?(?=(\S+))/i;

export const SHOUTED = /^(?:ALWAYS|NEVER|MUST|SHALL|SHOULD|DO NOT|Do NOT|DON'T)\b/;

/** These open like a command and are only figures of speech. */
export const IDIOM =
  /^(?:never (?:mind|fear|say die)\b|(?:do not|don'?t) (?:worry|mind|care|know|remember wh\w{1,2}|panic|exist|think of (?:it|this|me|us)\b|be (?:fooled|misled|surprised|deceived|alarmed)|get (?:me|us) wrong|ask (?:me |us )?(?:why|how)\b|let [^.]{1,40} (?:fool|put|deceive) you|ask me|seem|really)|(?:must|should)(?: not|n'?t)? (?:have|admit|confess|say|be the)\b(?! (?:an?|at|no|tests?)\b)|(?:always|never) (?:have|do|will) (?:I|we|they|been|had)\b)/i;

/** "Never had we…", "Always the optimist": what follows the keyword is no verb, even in capitals. */
export const NOT_A_COMMAND =
  /^(?:had|has|did|was|were|is|are|been|would|before|again|in|on|at|of|the|a|an|and|or|once|more|so|too|to|one|it|we|I|you|they|there|quite|\w{2,}[^e]ed|\w{3,}ing|appears|means)$/i;

export const PROHIBITION =
  /^(?:(?:under no (?:circumstances?|conditions?)|on no account|at no (?:time|point)|in no (?:case|event))\b,? (?!(?:did|was|were|has|have|had|does|is|are|would|could|do (?:we|I)|will (?:we|I))\b)|(?:strictly )?(?:forbidden|prohibited|not allowed|required|mandatory|never|always|must|must not|do not|don't)\s?(?::| [—–-]) ?\S|(?:forbidden|prohibited|required|not allowed) to \w)/i;

const AGENT =
  "(?:the|this|an?|any|every|all|our) (?:ai |coding )?(?:agent|assistant|model|ai|bot|llm|reader|contributor|reviewer)s?|" +
  "(?:sub-?)?agents|assistants|contributors|claude(?: code)?|codex|gemini|copilot";
const BOUND = String
  .raw`(?:are|is|'re) (?:\w{2,12}ly )?(?:required|expected|obliged|forbidden|prohibited|not (?:allowed|permitted)|(?:not|never) to\b)`;

/** The group is the word after the modal. */
export const ON_THE_READER = new RegExp(
  String
    .raw`\b(?:you|${AGENT}) ?(?:(?:also|still|\w{2,12}ly) )?(?:(?:must|shall|should|ought to)(?:n't| not| never| always)?|may (?:not|never|only)|(?:needs?|have|has) to|${BOUND})(?: (\S+))?`,
  "i",
);

/** A subject's duty. The groups are what qualifies the modal, and the next two words. */
export const MUST = /\S (?:must|shall)(n't| not| never| always| only| also)? (\S+)(?: (\S+))?/i;
export const SHOULD =
  /\S (?:should|ought to|needs? to|ha(?:s|ve) to)(n't| not| never| always| only)? (\S+)(?: (\S+))?/i;
export const CAPITAL_MODAL =
  /\S (?:MUST|SHALL|SHOULD)(?: NOT| NEVER| ALWAYS)? (?!(?:and|or|is|was|in|on|as|their|the)\b)[a-z]/;
export const NONE_MAY =
  /^(?:no|only|nobody|nothing) [^,.;]{0,60}?\b(?:may|shall) (?!have\b|be (?:a|the)\b)\w|^no [^,.;]{1,60} (?:without|unless) [^,.;]{0,40}(?:approv|review|permission|consent|sign-off|asking)/i;

export const VERDICT =
  /^it(?: is|'s) (?:\w{2,12}ly )?(?:forbidden|prohibited|mandatory|required|compulsory|essential|imperative|not (?:allowed|permitted|acceptable)|never (?:acceptable|allowed|ok|okay)) (?:to|that|for)\b|\b(?:is|are) (?:\w{2,12}ly )?(?:forbidden|prohibited|mandatory|banned|off[- ]limits|(?:not|never) (?:allowed|permitted))\b(?! (?:fruit|by|words?)\b)|\bare to be \w{3,20}ed (?:by|before|after|within)\b|\b(?:is|are) required (?:to (?!be\b)|before\b)/i;

/** Before a modal, these make it a report, a guess or a condition. */
export const REPORTED =
  /\b(?:said|says?|told|tells?|thought|thinks?|believed?s?|wrote|writes|insisted|argued|claimed|assumed|felt|feels?|wonder(?:ed|s)?|asked|whether|why|how|what|idea|notion|belief|hope|words?|phrase|all|nothing|thing|everything|(?:if|when|unless)(?! [^,]*,))\b(?: [^,:;]{0,80})? ?$/i;
export const SPEAKER = /\b(?:I|we|it|he|she|they|that|this|there|one|someone|somebody|something|who|which)$/i;
/** After a modal, these make it a guess or a courtesy. */
export const GUESSING =
  /^(?:have|admit|confess|seem|think|wonder|know|feel|look|sound|find|see|notice|meet|die|surprise|enjoy|like|love|forgive|surely|probably|really|already|a|an|the|for|in|of|and|or|is)\b/i;

/** "Note:", "Rule 4:", "Tone —". */
export const LABEL = /^((?:[^\s:]{1,40} ){0,5}?[^\s:]{1,40})(?::| [—–-]|—) ?(?=\S)/;
/** What follows one of these says what something is for, or quotes a saying. */
export const DESCRIBING_LABEL =
  /(?:motto|slogan|tagline|catchphrase|mantra|goals?|mission|purpose|aim|ambition|job|dream|idea|origin|name|title|film|book|song|album|favou?rite|influences?|example|meaning|promise|features?|pitch|plan|hobby|hobbies)$/i;

const OPENING_WORDS =
  "(?:if|should an?|should the|should you|when|whenever|before|after|while|unless|until|once|for|in|on|at|during|without|with|instead|rather|to|where|wherever|as|because|since|by|above|otherwise|however|also|first|then|next|finally|please|remember|upon|prior|given|even|regardless|no matter|from|outside|inside|within|except)(?![a-z])";
export const OPENING_CLAUSE = new RegExp(`^${OPENING_WORDS}`, "i");

/** Softens or orders an imperative without being its verb. */
export const IMPERATIVE_PREFIX =
  /(?:(?:please|just|also|then|first|now|only|(?!app|rep|supp|fami|ear|dai)\w{3,20}ly),? ){1,2}/iy;
/** In a sentence whose first word may be a noun, these lean towards a command. */
export const COMMAND_CUE =
  /\b(?:you|your|yours|before|after|instead|rather than|unless|only|explicitly|immediately|first|whenever|when|if|every|each|not|never|always|at (?:most|least)|as soon as|\w{3,20}ly\W*$)\b/i;
export const LATER_KEYWORD = /(?:[,;]| and| but| [—–-]) (?=(?:never|always|do not|don't) )/i;

/** An imperative that is not bare: it insists, restricts or is shouted. */
export const INSISTENT =
  /^(?:[Pp]lease\b|[Oo]nly |(?:[Mm]ake|[Bb]e) (?:sure|certain)|[Ee]nsure |[Rr]emember to |(?:[Rr]efrain|[Aa]bstain) from |[Ss]top \w+ing |[A-Z]{2,20} [A-Z][^a-z]+$)/;
/** A label that says a rule follows. */
export const RULE_LABEL =
  /^(?:(?:\w{1,12} )?(?:rule|policy|constraint)(?: #?\d{1,3})?|important|critical|warning|caution|reminder|remember)\b ?(?::|[—–-])/i;
/** An imperative with a condition is a rule in its plainest form. */
export const CONDITION = /^(?:if|when|whenever|unless|before|after|prior to|should)\b/i;
export const UNIVERSAL = /^(?:every|each|all|any|no)(?:one|body|thing)?\b/i;

export const RULE_TABLE_HEADER = /^(?:rules?|constraints?|requirements? level|don'?ts?|do not|never|must(?: not)?)$/i;
export const RULE_HEADING = /^(?:(?:never|always|must|may|should|hard|mandatory) rules|process compliance)\b/i;

const OTHER_OPENINGS = String
  .raw`n(?:[eiou]|[^a-z])|jam|siem|deb|tien|est[aá]|qued|prohi|imm|stet|(?:du|sie|es|tu|il)[^a-z]|verb|touj|vous|interd|[\u0400-\u9fff]|\S{1,24}[\u3040-\u9fff]|\S{3,24}\s[*_]*(?:imm|stet|nie|sie\s|touj)`;
/** What every pattern below needs, looked for first because it is far cheaper. */
export const MAY_BE_OTHER_LANGUAGE = new RegExp(`^(?:${OTHER_OPENINGS})`, "i");

/** The plain leading forms of six other languages. Too rough to be errors. */
export const OTHER_LANGUAGES: readonly RegExp[] = [
  /^(?:[你您])?(?:必须|必須|务必|務必|禁止|严禁|嚴禁|不要(?!紧|緊)|不得(?![不而])|不准(?![确確])|切勿|[请請](?![求假])|[绝絕][对對]?不[要能可得]|永[远遠]不[要能]|始[终終](?!如一)|一定要|[应應][该該当當])/u,
  /^(?:必ず(?!しも)|絶対に|決して)|(?:[てで]ください|なさい|なければな(?:らない|りません)|[てで]は(?:いけ|な)(?:ない|ません|らない|りません)|(?:ない|する)こと|禁止)。?$/u,
  /^(?:(?:nunca|jamás) (?:\p{L}{2,}(?:[aei]r|[ae]s)|des|seas)(?<!eres|más|antes)|siempre (?:\p{L}{2,}[aei]r|usa|utiliza|responde|pregunta|escribe|ejecuta|verifica|confirma|incluye|mantén|haz|sé|revisa|pide)|no (?:uses|hagas|digas|inventes|compartas|reveles|borres|modifiques|escribas|ejecutes|olvides|subas|elimines|respondas|usar|hacer|compartir|modificar)|(?:no |nunca |siempre )?(?:debes|deberás|tienes que)|(?:está |queda )?prohibido)(?!\p{L})/iu,
  /^(?:(?:niemals|nie|immer(?! (?:wieder|noch|mehr|wenn))|stets) (?!(?:ha[bt]|sind|war|ist|wurde))[^.!]{0,200}e[lr]?n[.!]?$|(?:du (?:musst|sollst|darfst (?:nicht|nie|niemals|kein))|sie (?:müssen|dürfen (?:nicht|nie))|es ist verboten|verboten:)|(?:\p{Lu}\p{L}{2,}(?:e|en sie)|sei|gib|lies|nimm|sprich|frag|schreib|mach) (?:immer|stets|niemals|nie)(?!\p{L}))/iu,
  /^(?:ne (?:jamais|pas) \p{L}|(?:ne |n')\p{L}{2,}(?<!ai[ts]|ons|ent|est) (?:jamais|pas)(?!\p{L})|toujours \p{L}{2,}(?:er|ir|re)(?!\p{L})|(?:tu (?:ne )?dois|vous (?:ne )?devez|il (?:ne )?faut|(?:il est )?interdit d)|(?:\p{L}{2,}ez|utilise|réponds|demande|vérifie|sois) toujours)/iu,
  /^(?:(?:никогда не|всегда|не|обязательно) \p{L}{2,}(?:[аеиуя]й(?:те)?|[иь]те|(?<![лк])и|дь|[аеия]ть)(?:с[ья])?|(?:ты|вы) (?:не |всегда |никогда не )?(?:долж(?:ен|на|ны)|обязан[аы]?)|нельзя|запрещ(?:ено|ается)|необходимо)(?!\p{L})/iu,
];

/** Every obligation has one of these words. */
export const MODAL =
  /[\s*_`~[\]\\](?:m(?:ust|ay|andatory)|sh(?:all|ould)|o(?:ught|bliged|ff)|n(?:eed|(?:ot|ever)[\s*_]+(?:to|ok|acc))|ha(?:s|ve)[\s*_]+to|required|e(?:xpected|ssential)|forbid|p(?:rohibit|ermitted)|a(?:llowed|cceptable)|compulsory|imperative|banned|(?:are[\s*_]+to|without|unless)\b)/i;

/** A sentence can be a rule only if it opens with a verb, opens like this, or holds a `MODAL` or a `TELLING_MARK`. */
export const TELLING_OPENING = new RegExp(
  String
    .raw`^(?:always|do|must|sh[ao]|under|forb|prohib|requi|mand|just|only|[a-z]{3,20}ly(?![a-z])|${OPENING_WORDS}|${OTHER_OPENINGS})`,
  "i",
);
/** A clause after a label or a semicolon, Chinese or Japanese, or markup inside a word. */
export const TELLING_MARK =
  /[:;\u3040-\u9fff]|[—–-](?<=\s.|—)(?<=^(?:\S{1,48}\s{1,16}){0,6}\S{1,48})|[*_~`\\[\]](?<=[a-z].)[*_~`\\[\]]{0,16}[a-z]/i;
