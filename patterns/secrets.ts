// What a credential looks like. Every repeat is bounded or cannot overlap the next, so matching stays linear.

export interface SecretPattern {
  readonly name: string;
  /** Global. Where it has a group, that is the secret and it ends the match. */
  readonly pattern: RegExp;
  /** Whether the value has to look random too, because the shape alone also fits prose and placeholders. */
  readonly needsEntropy?: boolean;
}

/** No vendor's token is shorter. */
export const MIN_TOKEN_CHARS = 20;

/** An underscore before one may be emphasis, so none starts with `\b`. */
export const TOKENS: readonly SecretPattern[] = [
  { name: "an AWS access key", pattern: /(?<![^\W_])(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}(?![^\W_])/g },
  { name: "a GitHub token", pattern: /(?<![^\W_])(?:gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{40,})/g },
  { name: "a GitLab token", pattern: /(?<![^\W_])gl(?:pat|dt|rt|ptt|oas|cbt)-[\w.-]{19,}/g },
  { name: "an Anthropic key", pattern: /(?<![^\W_])sk-ant-[a-z]{3,8}\d\d-[\w-]{20,}/g },
  { name: "an OpenAI key", pattern: /(?<![^\W_])sk-(?:(?:proj|svcacct|admin|or-v1)-[\w-]{32,}|[A-Za-z0-9]{32,})/g },
  { name: "a Google key", pattern: /(?<![^\W_])(?:AIza[\w-]{35}|GOCSPX-[\w-]{24,}|ya29\.[\w-]{40,})/g },
  { name: "a Slack token", pattern: /(?<![^\W_])(?:xox[abeoprs]|xapp)-\d[\w-]{15,}/g },
  { name: "a Slack webhook", pattern: /hooks\.slack\.com\/(?:services|workflows)\/(T\w{5,20}\/[\w/]{20,})/g },
  { name: "a Discord webhook", pattern: /discord(?:app)?\.com\/api\/webhooks\/\d{10,24}\/([\w-]{40,})/g },
  { name: "a Stripe key", pattern: /(?<![^\W_])(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{20,}/g },
  { name: "an npm token", pattern: /(?<![^\W_])npm_[A-Za-z0-9]{36,}/g },
  { name: "a PyPI token", pattern: /(?<![^\W_])pypi-AgE[\w-]{40,}/g },
  { name: "a Hugging Face token", pattern: /(?<![^\W_])hf_[A-Za-z0-9]{30,}/g },
  { name: "a SendGrid key", pattern: /(?<![^\W_])SG\.[\w-]{16,32}\.[\w-]{32,}/g },
  { name: "a Shopify token", pattern: /(?<![^\W_])shp(?:at|ca|pa|ss)_[A-Za-z0-9]{32,}/g },
  { name: "a Telegram bot token", pattern: /(?<!\d)\d{8,10}:AA[\w-]{32,}/g },
  { name: "a JSON Web Token", pattern: /(?<![\w-])eyJ[\w-]{10,}\.eyJ[\w-]{8,}\.[\w-]{16,}/g },
  {
    name: "an API token",
    pattern:
      /(?<![^\W_])(?:(?:gsk|lin_api|ntn|dop_v1|glsa|glc|figd|dckr_pat|sbp|vc[aikpr])_[\w+/=-]{26,}|(?:xai|pplx)-[A-Za-z0-9]{40,}|hv[bsr]\.[\w-]{24,}|dapi[0-9a-f]{32}|ops_eyJ[\w+/=-]{40,}|AGE-SECRET-KEY-1[0-9A-Z]{58})/g,
    needsEntropy: true,
  },
];

/** Secrets that only their surroundings give away. */
export const IN_CONTEXT: readonly SecretPattern[] = [
  {
    name: "a private key",
    pattern:
      /-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----(?:[\s>]|\\n){1,64}(?=[\w+/]{16}|[\w-]{4,12}: )(?:[^-]|-(?!-)){16,16384}(?:-----END [A-Z ]{1,40}-----)?/g,
  },
  { name: "a password in a URL", pattern: /:\/\/[^\s:/@]{0,128}:([^\s/@]{3,256})(?=@[\w[])/g },
  {
    name: "a credential",
    pattern:
      /(?:passw(?:or)?d|passphrase|secret|token|(?:api|access|secret|private|account|auth)[ _-]?key|密[码碼钥鑰])(?:[*"'`]{0,2}[ \t]{0,3}[:=|][*]{0,2}| is:?|(?<=--[\w-]{1,30}))[ \t]{0,3}["'`]?((?<=[\s:=|"'`*])[^\s"'`,;<>()[\]{}|\u3000-\u9fff]{8,512})/gi,
    needsEntropy: true,
  },
  { name: "an authorization header", pattern: /\b(?:Bearer|Basic) ([\w.~+/=-]{20,4096})/g, needsEntropy: true },
];

/** Stands for a secret and is not one. */
export const PLACEHOLDER =
  /x{6}|\*{3}|\.\.\.|…|^[$%<{[]|your[_-]|redacted|placeholder|changeme|[A-Z\d]EXAMPLE(?:KEY)?$|^(?:pass(?:word|wd)?|pwd|secret|token|postgres|mysql|root|admin|guest|user|test|example)$/i;

/** What a credential is said to be, or a token's public address on a blockchain. */
export const TECHNICAL_TERM =
  /^(?:(?:base|sha|argon|pbkdf|secp|ed|x|erc|oauth|aes|rsa|[ehr]s)-?\d{1,5}[a-z]{0,3}\d?(?:[/-][a-z]+\d*)*|0x[\da-f]{40})$/i;

/** A path, an address, a version or code that reads the secret from somewhere else. */
export const REFERENCE = /^(?:[.~]{0,2}\/|[a-z]+:\/\/|v?\d+[.-]\d|(?:process|os|env|secrets|config|self|this)\.)/i;
