// What tells a credential's value from the code, names and placeholders that stand in the same places.

/** For each of a to z, the letters that commonly follow it in English words and in identifiers. */
export const COMMON_FOLLOWERS = (
  "bcdfgiklmnprstuvwxy aeijlorsuy acehiklortuy abdeilorsuy abcdefgilmnpqrstvwxy aefilorstuy aeghilnorsu aeiortu " +
  "abcdefglmnoprstvxz aeosu eis adeilostuy abeilmopsu acdefgiklnopstuvy abcdfgiklmnoprstuvwx adehilmoprstuy lu " +
  "acdefgiklmnorstuvy acehiklopstuwy acehiloprstuwy abcdegilmnprst aeio adehinors aept enopst ae"
).split(" ");

/** Stands for a secret and is not one, even behind a vendor's prefix. */
export const PLACEHOLDER =
  /x{5}|0{8}|\*{3}|\.\.\.|…|(?<![a-z])your|redacted|placeholder|change[_-]?(?:me|it|this)|replace[_-]?(?:me|with|this)|example|(?<![a-z])(?:dummy|fake|sample)/i;

/** A part of a value that is filled in later, in the syntax of a shell, a template or a format string. */
export const TEMPLATE =
  /\$\{[\w.]+(?:[}:[(]|$)|[$#]\{\{?$|\$\([a-z][\w.-]*(?:\)|$)|\{\{|<%|\{[a-z_][\w.[\]-]*(?:![rs])?\}|%\(\w+\)s|^%\w+%$|^(?:<[\w .:-]+>?|\[[a-z _-]+\]?|%[sv])$|^\$(?:[A-Z_][A-Z\d_]*|\d)$/i;

/** An address, a number, a colour, an advisory, a public key, a digest, or a secret that is already encrypted or hashed. */
export const NOT_SECRET =
  /^(?:[a-z][a-z\d+]{1,15}:\/\/|arn:|urn:|(?:sha|md)\d{1,3}[:-]|\$(?:2[abxy]?|argon2\w*|scrypt|pbkdf2[\w-]*|apr1|[156y])\$|ENC[[(]|\{cipher\}|vault:|AAAA[BCE][23]|ssh-|p(?:k|ub|hc)[_.]|age1|-?0x[\da-f]{1,16}(?![\da-f])[ul]*(?:$|\W)|(?:[a-z-]+:)?#[\da-f]{3,8}(?:$|,[a-z-]+:)|GHSA-|0x[\da-f]{40}$|[\w.+-]+@[a-z-]+(?:\.[a-z]{2,})+$)/i;

/** A path, a file's name, a version or a date. */
export const PATH_OR_VERSION =
  /^(?:[.~]{0,2}[/\\]|[a-z]:\\|[~^]?v?\d+[.-]\d[\w.:+-]*$|[\w@/-]+@[~^]?\d+\.\d)|^[\w./-]+\.(?:pem|key|crt|p8|p12|pfx|jks|json|ya?ml|txt|env|md|html|[jt]sx?|py|go|com|org|net|io)(?::\d+)?$/i;

const MEMBERS = String.raw`\$?[A-Za-z_]\w*(?:\$\d)?(?:(?:[?!]?\.|::|->|:)\$?[A-Za-z_]\w*(?:\$\d)?)*`;

/** A variable, a member, a type or a call. The value may have been cut at a space or a quote inside the brackets. */
export const CODE = new RegExp(
  String
    .raw`^(?:[&*@:!(]|\[\d*\]){0,2}${MEMBERS}(?:\?|!?[(<[{](?:[\w$.,:&*(<[{)>\]}-]*[(<[{)>\]},](?:\.\w+)*|[A-Za-z_][\w.]*|\d*))?$`,
);

/** Global. The names of types, algorithms and products, whose digits are no sign of a password. */
export const TECHNICAL_TERM =
  /(?:base|sha|md|argon|pbkdf|pkcs|secp|ed|curve|erc|bip|oauth|aes|rsa|utf|u?int|float|bytes?|char|string|chacha|poly|rfc|iso|fido|http|tls|ipv|win)-?\d{1,5}(?:[kr]1)?|[ehrp]s(?:256|384|512)|(?<![a-z])(?:[uifb](?:8|16|32|64|128)|x509|x25519|s3|ec2|k8s|i18n|2fa|1password|auth0|v\d\d?)(?!\d)/gi;

/** Words that code and examples use for a credential, and for what holds one. */
export const NAMING_WORD =
  /pass|pwd|secret|token|key|cred|auth|hash|salt|config|option|setting|param|input|value|field|arg|data|user|client|buffer|array|string|env|vault|test|foo|bar/i;

/** What examples and fresh installations have for a password. */
export const STOCK_PASSWORD =
  /^(?:(?:my|the|some|test|db|user)?[_-]?(?:pass(?:wo?r?d)?|pwd?|psw|secret|token)(?:\d|1234?5?6?)?|p(?:@|%40)ss(?:word)?|postgres|mysql|redis|mongo|root|admin|guest|user|test|hunter2|baz|x+)$/i;

/** Words of a sentence about a password, which a passphrase does not have. */
export const SENTENCE_WORD = /\b(?:the|an?|is|are|be|to|of|in|for|from|not|must|and|or|at|with|here|this|my)\b/;
