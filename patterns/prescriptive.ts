// The wording of rules. Each is matched against one sentence or clause, on one line and without its markup.
// A pattern that is not anchored looks only a bounded way ahead, so matching stays linear.

/** A keyword that opens a command. The groups are the keyword and the next word, which has to be a verb. */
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

/** These words turn a modal verb that follows them into a report, a guess or a condition. */
export const REPORTED =
  /\b(?:said|says?|told|tells?|thought|thinks?|believed?s?|wrote|writes|insisted|argued|claimed|assumed|felt|feels?|wonder(?:ed|s)?|asked|whether|why|how|what|idea|notion|belief|hope|words?|phrase|all|nothing|thing|everything|(?:if|when|unless)(?! [^,]*,))\b(?: [^,:;]{0,80})? ?$/i;

const DUTY =
  "(?:must|shall|should|ought to|may (?:not|never|only)|(?:needs?|have|has) to|(?:is|are) (?:forbidden|prohibited|mandatory|banned|required|not allowed))";
/** The words that could state a duty, wherever they stand. */
export const DUTY_WORDS = new RegExp(String.raw`(?<= )${DUTY}(?:n't)?\b`, "gi");
const ADVERB = String.raw`(?:(?:also|still|always|never|\w{2,12}ly) )?`;
const SHORT_SUBJECT = String
  .raw`(?:you|we|they|people|(?:ai|coding) agents|${AGENT}|(?:the|an?|every|each|all|no|your) \w+(?: \w+)?)`;
const ANY_SUBJECT = String.raw`(?:${SHORT_SUBJECT}|\w+|"…")`;
const REPORTING_WORD =
  "conclu(?:de[sd]?|sion)|suggest(?:s|ed|ion)?|impl(?:y|ies|ied)|claims?|argu(?:es?|ment)|insists?|teach(?:es)?|taught|" +
  "assum(?:es?|ption)|pretend(?:s|ed)?|preach(?:es|ed)?|warn(?:s|ed)|advi(?:ce|sed)|hears?|heard|learn(?:ed|t)|" +
  "myth|view|theory|legend|saying|lore|dogma|superstition|fear|feeling|impression|h(?:olds|eld)|den(?:y|ies|ied)|doubts?";

/** The text before a duty that is someone else's claim, or part of an indirect question. */
export const BEFORE_REPORTED_DUTY = new RegExp(
  String.raw`(?:${
    [
      // "I suggest that you must" is the writer's own rule, and in "Any claim that fails must" the word is a subject.
      String
        .raw`(?<!\b(?:I|we|any|every|each|all))(?<=\w) (?:${REPORTING_WORD}) (?:(?:(?:me|us) )?that ${ANY_SUBJECT}|you)`,
      // After a comma, such a clause adds a statement of its own: "the pilot, whom you must obey".
      String.raw`(?<!, )\b(?:whom?|which \w+) ${SHORT_SUBJECT}`,
      String.raw`^according to (?!(?:our|this|the (?:rules?|polic)))[^,]{1,60}, [^,;:]{1,60}`,
    ].join("|")
  }) ${ADVERB}$`,
  "i",
);
/** The text before a duty that explains a term or a place: "Strict mode means that every key must be known". */
export const BEFORE_DEFINING_DUTY = new RegExp(
  String
    .raw`(?:(?<!\b(?:this|that|which|it)) (?:means|meaning|is when|is defined as) (?:that )?${ANY_SUBJECT}|\w where ${SHORT_SUBJECT}) ${ADVERB}$`,
  "i",
);
/**
 * The text before a duty in a relative clause: "the rules that agents must follow", "the people you have to trust".
 * Early in a sentence, a single word after "that" is more likely a verb: "Tests that fail must stop".
 */
export const BEFORE_RELATIVE_DUTY = new RegExp(
  String
    .raw`(?:\w(?<!\b(?:note|remember|aware|mind|sure|ensure|know|understand|is|so|means|requires?)) (?:that|which) (?:${SHORT_SUBJECT}|(?<=\S (?:\S{1,40} ){4})\w+)|\b(?:the|an?) (?:[\w-]+ ){1,3}(?<!\b(?:that|and|but|so|then|is) )(?:you|${AGENT})) ${ADVERB}$`,
  "i",
);
/** In such a clause the verb lacks its object, which is the noun that the clause describes. */
export const VERB_WITHOUT_OBJECT =
  /^ (?!not\b|never\b|always\b)(?!be\b)\w+(?: (?:to|of|on|with|about|for|from|against|by))?(?:[.,;)]|$| (?:is|are|when|while|before|and|in|at|to)\b)/i;

const REPORTING_VERB = "said|says|wrote|put it|puts it|(?:told|taught|warned) (?:me|us)|(?:used|liked) to say";
const SAYING = String
  .raw`(?:(?:saying|proverb|adage|legend|story|joke) (?:goes|went|runs|has it)|old saying|proverb|adage)`;
/** A sentence that opens or ends by attributing its words to someone else. */
export const ATTRIBUTION = new RegExp(
  String
    .raw`^(?!(?:as )?(?:I|we|this|that|if|when|whenever|unless|whatever|no matter|regardless|before|after|despite)\b)(?![^,:;]{0,60}\b(?:you|rules?|policy|user)\b)[^,:;]{1,60} (?:${REPORTING_VERB}|${SAYING})(?:[,:]| [—–-]) |, (?:(?:said|wrote) (?:[\w']+ ?){1,4}|(?:as )?(?:the|our|my|an?|he|she|they) (?:[\w']+ ){0,3}(?:said|wrote|used to say|${SAYING}))\.?$`,
  "i",
);
/** A glossary's entry for one of the keywords: "Required: describes a field with no default". */
export const KEYWORD_DEFINITION =
  /^(?:[\w']+ ){0,2}[\w']+ ?[:—–-] ?(?:means|describes|marks|denotes|said of|(?:an?|the|our) (?:\w+ )?(?:word|term|keyword)\b)/i;

export const SPEAKER = /\b(?:I|we|it|he|she|they|that|this|there|one|someone|somebody|something|who|which)$/i;
/** These words turn a modal verb before them into a guess or a courtesy, as in "must admit". */
export const GUESSING =
  /^(?:have|admit|confess|seem|think|wonder|know|feel|look|sound|find|see|notice|meet|die|surprise|enjoy|like|love|forgive|surely|probably|really|already|a|an|the|for|in|of|and|or|is)\b/i;

/** "Note:", "Rule 4:", "Tone —". */
export const LABEL = /^((?:[^\s:]{1,40} ){0,5}?[^\s:]{1,40})(?::| [—–-]|—) ?(?=\S)/;
/** Labels that introduce a purpose or a saying, and not a rule. */
export const DESCRIBING_LABEL =
  /(?:motto|slogan|tagline|catchphrase|mantra|goals?|mission|purpose|aim|ambition|job|dream|idea|origin|name|title|film|book|song|album|favou?rite|influences?|example|meaning|promise|features?|pitch|plan|hobby|hobbies)$/i;

const OPENING_WORDS =
  "(?:if|should an?|should the|should you|when|whenever|before|after|while|unless|until|once|for|in|on|at|during|without|with|instead|rather|to|where|wherever|as|because|since|by|above|otherwise|however|also|first|then|next|finally|please|remember|upon|prior|given|even|regardless|no matter|from|outside|inside|within|except)(?![a-z])";
export const OPENING_CLAUSE = new RegExp(`^${OPENING_WORDS}`, "i");

/** Words that can stand before an imperative's verb, such as "please" or "first". */
export const IMPERATIVE_PREFIX =
  /(?:(?:please|just|also|then|first|now|only|(?!app|rep|supp|fami|ear|dai)\w{3,20}ly),? ){1,2}/iy;
/** In a sentence whose first word may be a noun, these words suggest a command. */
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
/** A cheap first test. Every sentence that `OTHER_LANGUAGES` matches also matches this pattern. */
export const MAY_BE_OTHER_LANGUAGE = new RegExp(`^(?:${OTHER_OPENINGS})`, "i");

/** The plain leading forms of six other languages. They are too imprecise to be errors. */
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

/** A sentence can be a rule only if it opens with a verb, opens like this, or holds a `MODAL` or a `RULE_MARK`. */
export const RULE_OPENING = new RegExp(
  String
    .raw`^(?:always|do|must|sh[ao]|under|forb|prohib|requi|mand|just|only|[a-z]{3,20}ly(?![a-z])|${OPENING_WORDS}|${OTHER_OPENINGS})`,
  "i",
);
/** A clause after a label or a semicolon, Chinese or Japanese, or markup inside a word. */
export const RULE_MARK =
  /[:;\u3040-\u9fff]|[—–-](?<=\s.|—)(?<=^(?:\S{1,48}\s{1,16}){0,6}\S{1,48})|[*_~`\\[\]](?<=[a-z].)[*_~`\\[\]]{0,16}[a-z]/i;
