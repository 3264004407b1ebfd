// Where credentials stand: after a name, in a URL or a header, and on a command line. Every repeat is bounded.

/**
 * What a value has to look like in some place to count as a secret, from the most that is asked to the least.
 *
 * - `opaque`: long, random and in both cases, so that it is no digest and no UUID.
 * - `random`: long and random.
 * - `token`: random, or a UUID.
 * - `password`: that, or a word with digits or punctuation, as people choose them.
 * - `any`: anything but a placeholder.
 */
export const REQUIRED_SHAPES = ["opaque", "random", "token", "password", "any"] as const;
export type RequiredShape = typeof REQUIRED_SHAPES[number];

const OTHER_PASSWORD_WORDS = [
  "密码",
  "密碼",
  "口令",
  "パスワード",
  "비밀번호",
  "пароль",
  "contraseña",
  "senha",
  "kennwort",
];

/** Only these are searched for in all of a text. Every other pattern is tried where one of them stands. */
export const CUES: readonly string[] = [
  ...[
    "://",
    "@",
    " -",
    "-----begin ",
    "code=",
    "connect(",
    "connection(",
    "sign(",
    "sig",
    "signature",
    "sess",
    ":5432:",
  ],
  ...["pass", "password", "passwd", "passwort", "passe", "passphrase", "passcode", "pw", "pwd", "identified"],
  ...["secret", "securestring", "token", "key", "auth", "authorization", "authorisation", "authentication", "bearer"],
  ...["basic", "cookie", "cred", "credential", "login", "pepper", "_pat", "psk", "密钥", "密鑰", "令牌"],
  ...OTHER_PASSWORD_WORDS,
];

/** Sticky. The rest of a name after its cue, such as `_BASE` or `Prod`. A lower-case letter would make another word. */
export const NAME_TAIL =
  /(?:(?<=[A-Z])S|s)?(?:(?<![A-Z])[A-Z][A-Za-z]{0,15}|\d{1,2})?(?:[_.-]{1,2}[A-Za-z\d]{1,16}){0,8}(?![A-Za-z\d])/y;

/** The tail of a name for a fact about a credential, such as `token_url` or `secretName`. */
export const DESCRIBING_TAIL =
  /^id|(?:id|name|file|path|dir|ur[il]|endpoint|host|arn|ref|type|kind|hash|digest|sha\d*|checksum|fingerprint|thumbprint|version|length|size|count|format|algorithm|alg|encoding|method|mode|policy|provider|prefix|field|label|address|mint|at|time|regex|pattern|redacted|public|pub)s?$/i;

/** The token in the address of a badge is there to be published. */
export const BADGE_TOKEN = /\.svg\?(?:\S*&)?token$/;

/** By a name up to the end of its cue, in lower case and with `_` between its words. The first match decides. */
export const NAMES: readonly (readonly [RegExp, RequiredShape | undefined])[] = [
  [
    /(?:pub|public|publishable|site|host|gpg|pgp|cache|idempotency|partition|sort|row|foreign|object|s3|websocket|routing)_?key$|^signingkey$/,
    undefined,
  ],
  [/(?:page|next|continuation|sync|cancel|cancellation|public_?key|resume)_?token$/, undefined],
  [/(?:hashed|encrypted)_?pass\w*$|(?:by|com|sur)pass$|\d_secret$|(?:existing|pull)_?secret$/, "opaque"],
  [
    new RegExp(
      `(?:pass(?:w\\w+|phrase|code)|.pass|pwd|_pw|^identified|^passe|secure_?string|${
        OTHER_PASSWORD_WORDS.join("|")
      })$`,
    ),
    "password",
  ],
  [/(?:secret|token|bearer|authori[sz]ation|psk|_pat|^pass|^pw|密[钥鑰]|令牌)$/, "token"],
  [
    /(?:api|access|secret|private|account|auth|encryption|master|licen[cs]e|app|application|client|consumer|subscription|shared|hmac|admin|service|functions)_?key$/,
    "token",
  ],
  [/(?:(?<!\b(?:the|a|its|this|that|with|by|for|and|of))_key|auth|cred|credential|pepper)$/, "random"],
  [/(?:key|authentication|basic|cookie|log[io]n|(?:connect|connection|sign)\()$/, "opaque"],
];

export interface Form {
  /** Sticky. It ends where the value or its opening quote begins. */
  readonly pattern: RegExp;
  /** It is asked of the value unless the name asks more. */
  readonly shape: RequiredShape;
  /** Whether a value with no quotes is still text there, and never a variable. */
  readonly isLiteral?: boolean;
}

const sticky = (source: string, flags = ""): RegExp => new RegExp(source, `y${flags}`);

const GAP = String.raw`[ \t]{0,80}`;
const CLOSERS = String.raw`(?:\\?["'\x60*_\])]){0,4}`;
const TYPE = String
  .raw`(?:[?!]?:${GAP}[&\w.<[][\w.<>[\]|?&' ]{0,40}?(?= ?=)|(?: As)? (?:[Ss]tring|text|\[\]byte)|\[\d{0,4}\])`;
const OPERATOR = String.raw`(?:[:?+.|]{0,2}={1,3}>?|:-?|<-|->|→|\|(?![(|])|(?:\|\||\?\?)(?= ?["'])| [-–—] )`;
const SCHEME = String
  .raw`(?:\\?["'\x60]?(?:bearer|basic|token|bot|api-?key|key|ssws|oauth|negotiate|ntlm|splunk|dpop) )?`;
const OPENERS = String
  .raw`(?:\*\*(?!\*)|__)?${GAP}(?:\*\*(?!\*)|(?:[brufL@]|!!\w{3,6} )(?=["'])|(?:\[ ?|(?:\[\]byte|Buffer\.from|(?:Secret|String)(?:Str|String|::from|::new)?|Some)\()(?=["']))?${SCHEME}`;
const PLACE = String.raw`(?: \([^()\n]{1,40}\)| (?:for|of|to|on|in|at|from)(?: [^\s=:]{1,40}){1,6}?)`;

/** How a value follows a name. */
export const NAMED_FORMS: readonly Form[] = [
  // A shell, an .env file, a flag, a query or a connection string.
  { pattern: /(?<=(?:[A-Z\d]{2}|(?:--|-D|[?&;])[\w. -]{1,40}))=(?!=)/y, shape: "password", isLiteral: true },
  {
    pattern: /(?<=(?:^|\s)(?:--?|ENV |setx? )[\w-]{1,40}|requirepass|masterauth)[ \t]{1,8}(?!-)/y,
    shape: "password",
    isLiteral: true,
  },
  // An assignment, a setting, a header, a label or a row of a table.
  { pattern: sticky(`${CLOSERS}${TYPE}?${GAP}${OPERATOR}${OPENERS}`, "i"), shape: "password" },
  {
    pattern: sticky(String.raw`${CLOSERS}:[ \t]{0,4}(?:[|>][+-]?)?\s{1,80}(?:- |\x60{3}\w{0,12}\s{1,80})?`),
    shape: "random",
  },
  // XML, and a name and a value that are two fields.
  {
    pattern: /(?:["']|(?: [\w:]{1,20}="[^"\n]{0,40}"){0,3})>\s{0,80}(?:<!\[CDATA\[)?/y,
    shape: "password",
    isLiteral: true,
  },
  {
    pattern:
      /(?:["']?(?:,| \{)?|<\/\w{1,12}>)\s{0,80}(?:<(?:value|string)>|["']?(?:value|default)["']? {0,16}[:=] {0,4})/iy,
    shape: "password",
  },
  // A sentence.
  {
    pattern: sticky(
      `${CLOSERS}${PLACE}?(?:${CLOSERS} ?[:=]| (?:is|was|are|ist|es|(?:(?:is|was|has been) )?(?:set|changed|reset) to|to)(?: now| still)?(?::| )|[是为為は])${OPENERS}`,
      "i",
    ),
    shape: "password",
  },
  // SQL, a macro of C, and .netrc.
  { pattern: /(?: with \w{1,40})? by (?!password)|[ \t]{1,80}(?=["'])/iy, shape: "password" },
  { pattern: /(?<=\blogin \S{1,80}\s{1,16}password)[ \t]{1,8}/y, shape: "password" },
  { pattern: /(?<=bearer) /iy, shape: "token" },
  // Two strings in a row are often just a list, unless the first is a constant's name.
  { pattern: /(?<=[A-Z]{2})["'], ?(?=["'])/y, shape: "password" },
  { pattern: /["'], ?(?=["'])/y, shape: "random" },
  // An argument of a call, a default, or just the next word.
  { pattern: /(?:(?<!(?:get|read|find)\w{0,20})\(|["']\) (?:or|\|\||\?\?)) ?(?=["'])/iy, shape: "password" },
  { pattern: sticky(String.raw`${CLOSERS}[ \t]{1,80}(?![([])`), shape: "random" },
];

/** Sticky. What follows a name closely enough for an opaque word in it to be the name's value. */
export const NEARBY = /[^\n;]{1,160}/y;

/** Global. Group 1 is a word of that stretch that may be opaque. One in a path or a URL is not. */
export const NEARBY_WORD = /[\s"'`(*]([\w+/-]{16,}={0,2})(?![\w+/(@-]|\.\w)/g;

/** What stands before a nearby word, if it says that the word is something else or in another sentence. */
export const OTHER_LABEL =
  /(?:\b|_)(?:ids?|hash|commit|sha\d*|checksum|digest|fingerprint|public|nonce|etag|version|request|trace|user|account|client|project|address)\b|[a-z]Id\b|\. |[,{] ?["']?\w+["']? ?[:=]|\| /;

/** Sticky, and tried at a cue. Group 1 is the value. */
export interface Site {
  readonly name: string;
  readonly pattern: RegExp;
  readonly shape: RequiredShape;
}

/** A password beside a user's name, or piped to a command, where no name of its own announces it. */
export const UNNAMED_SITES: readonly Site[] = [
  /(?:auth|login|credential)s?["']? ?[:=] ?[([] ?["'][^"'\n]{1,64}["'], ?["']([^"'\n]{6,256})["']/diy,
  /(?:login|cred(?:ential)?)s?\*{0,2}:\*{0,2} {1,4}`?[\w.@-]{1,64}`? \/ `?([^\s`]{6,256})/diy,
  /(?<=\b(?:echo|printf)(?: -n)? ["']?([^\s"']{6,256})["']? ?\|[^|\n]{1,120}--)password-stdin/dy,
  // A line of .pgpass.
  /:5432:[\w*-]{1,64}:[\w*-]{1,64}:([^\s`]{6,256})/dy,
].map((pattern) => ({ name: "a password", pattern, shape: "password" }));

export const URL_SITES: readonly Site[] = [
  {
    name: "a password in a URL",
    pattern: /:\/\/[^\s:/?#"<>]{0,128}:(?!\d{1,5}(?:[/?#,)\]"'`]|$))([^\s/"`]{3,256})@(?=[\w[${<])/dy,
    shape: "any",
  },
  {
    name: "a password in a URL",
    pattern: /:\/\/[\w.@-]{0,128}:(?!\d{1,5}\/)([\w+=/#]{12,256})@(?=\w)/dy,
    shape: "opaque",
  },
  { name: "a token in a URL", pattern: /:\/\/([\w%.~+=-]{16,512})(?::[\w-]{0,16})?@(?=\w)/dy, shape: "random" },
];

/** Connection strings with no scheme, such as those of Go's MySQL driver and of Oracle. */
export const AT_SITES: readonly Site[] = [
  { name: "a password in a URL", pattern: /(?=@(?:tcp|unix)\()(?<=\w:([^\s:]{3,128}))/dy, shape: "any" },
  {
    name: "a password in a URL",
    pattern: /(?=@[\w/(])(?<=(?:oracle:\w{3,4}:|sqlplus (?:-\w )?)\w{1,40}\/(\S{3,128}))/dy,
    shape: "password",
  },
  {
    name: "a password in a URL",
    pattern: /(?=@\w)(?<=(?:^|[\s"'`=])[\w.-]{1,40}:([^\s:/]{12,128}))/dy,
    shape: "opaque",
  },
];

/** Sticky. A parameter that is a secret only in a query, as in a signed URL. */
export const QUERY_PARAMETER = /(?<=[?&;](?:[\w-]{1,20}-)?|\bJ|PHP)(?:sig|signature|key|code|sess(?:ion)?_?(?:id)?)=/iy;

/** Sticky. A value that comes before its name: "use VALUE as the password", or one that is piped to a login or to sudo. */
export const VALUE_FIRST =
  /(?<=(?:^|\s)["'`]?([^\s"'`]{12,128})["'`]? (?:(?:as|is) (?:the|an?|my|our|your) (?:[\w-]{1,20} ){0,2}|\| ?(?:(?:docker|podman|helm registry|gh) |(?:sudo )?ch|sudo(?= -S))))/dy;

/** Sticky, after the word `cookie`. Group 1 is the list of cookies. */
export const COOKIES = /s?["'`*]{0,2}(?: ?[:=,])? {0,4}["'`]?((?:[\w.-]{1,64}=[^\s;"'`]{0,4096}(?:; ?)?){1,32})/diy;

export interface Flag {
  /** Sticky, at the space before the flag. It ends where the value or its opening quote begins. */
  readonly pattern: RegExp;
  /** The commands in which this flag gives a credential. */
  readonly command: RegExp;
  readonly shape: RequiredShape;
}

export const FLAGS: readonly Flag[] = [
  { pattern: / -p(?=\S)/y, command: /\b(?:mysql\w*|mariadb[\w-]*|7z[az]?|rar|unrar)(?: |$)/, shape: "password" },
  {
    pattern: / -p[ =]?/y,
    command:
      /\b(?:sshpass(?: -\w)*$|(?:login|mongo(?:sh|dump|restore|export|import)?|cqlsh|cypher-shell|useradd)(?: |$))/,
    shape: "password",
  },
  { pattern: / -p /y, command: /\b(?:mysql|mariadb)[\w-]* /, shape: "opaque" },
  { pattern: / -pass(?:in|out)? pass:/y, command: /\bopenssl /, shape: "password" },
  { pattern: / -P ?/y, command: /\b(?:sqlcmd|bcp|isql|zip|unzip|mosquitto_[ps]ub|ipmitool)\b/, shape: "password" },
  { pattern: / -a /y, command: /\b(?:redis|valkey|keydb)-(?:cli|benchmark)\b/, shape: "password" },
  { pattern: / -w /y, command: /\b(?:ldap[a-z]+|add-(?:generic|internet)-password)\b/, shape: "password" },
  { pattern: / -[kK] /y, command: /\b(?:openssl|nuget)\b/, shape: "password" },
  {
    pattern: / (?:-(?:[a-zA-Z]{0,4}u|[Ua]) ?|--(?:user|proxy-user|auth)[ =])(?:["']?[^\s:%"']{0,128})[:%]/y,
    command: /\b(?:curl|https?|xh|smbclient|lftp)(?: |$)/,
    shape: "any",
  },
  { pattern: / (?:-u ?|--user[ =])(?=["']?[\w-]{16,256}:)/y, command: /\bcurl\b/, shape: "random" },
];
