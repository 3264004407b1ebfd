// Credentials that are known by their own shape. Every repeat is bounded or cannot overlap the next, so matching stays linear.

export interface TokenPattern {
  readonly name: string;
  /** Global. Where it has a group, that is the secret and it ends the match. */
  readonly pattern: RegExp;
  /** Whether the value has to look random too, because the shape alone also fits an identifier. */
  readonly needsRandomness?: boolean;
}

/** No vendor's token is shorter. */
export const MIN_TOKEN_CHARS = 20;

const OTHER_TOKENS = [
  // Groq, Linear, Notion, DigitalOcean, Grafana, Figma, Docker, Supabase and Vercel.
  /(?:gsk|lin_api|ntn|do[opr]_v1|glsa|glc|figd|dckr_[po]at|sbp|sb_secret|vc[aikpr])_[\w+/=-]{20,}/,
  // Cloudflare, PlanetScale, Sentry, Replicate, Netlify, Render, LangSmith, Pinecone, RubyGems, Sonar and Buildkite.
  /(?:cf(?:k|ut|at)|pscale_(?:tkn|pw|oauth)|sntry[su]|r8|nfp|rnd|lsv2_(?:pt|sk)|pcsk|rubygems|sq[apu]|bkua)_[\w+/=-]{26,}/,
  // xAI, Perplexity, Tailscale, Postman, Pulumi, New Relic, Brevo, Square, NVIDIA and Tavily.
  /(?:xai|pplx|tskey|PMAK|pul|NRAK|xkeysib|sq0(?:atp|csp)|nvapi|tvly)-[\w-]{22,}/,
  // Vault, Doppler, Mapbox and Terraform Cloud.
  /(?:hv[bsr]\.|dp\.(?:pt|st|sa|ct)\.|sk\.eyJ|[A-Za-z\d]{14}\.atlasv1\.)[\w.-]{24,}/,
  // Atlassian, 1Password, Fly.io, Artifactory, and a PEM private key that was encoded in Base64 again.
  /(?:ATATT3|ops_ey|fm2_|AKCp|LS0tLS1CRUdJTiB(?:SU0EgUFJJVkFURS|QUklWQVRFIEtFW|FQyBQUklWQVRF|PUEVOU1NI))[\w+/=-]{40,}/,
  // Databricks, Mailchimp, Airtable and age.
  /dapi[\da-f]{32}|[\da-f]{32}-us\d\d?\b|pat[A-Za-z\d]{14}\.[\da-f]{64}|AGE-SECRET-KEY-1[\dA-Z]{58}/,
].map(({ source }) => source);

/** An underscore before one may be emphasis, so none starts with `\b`. */
export const TOKENS: readonly TokenPattern[] = [
  { name: "an AWS access key", pattern: /(?<![^\W_])(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}(?![^\W_])/g },
  {
    name: "a GitHub token",
    pattern: /(?<![^\W_])(?:gh[pousr]_[A-Za-z0-9]{30,}|ghs_\d{1,20}_[\w.-]{30,}|github_pat_\w{40,})/g,
  },
  { name: "a GitLab token", pattern: /(?<![^\W_])gl(?:pat|dt|rt|ptt|oas|cbt|ft|imt|agent|soat)-[\w.-]{19,}/g },
  { name: "an Anthropic key", pattern: /(?<![^\W_])sk-ant-[a-z]{3,8}\d\d-[\w-]{20,}/g },
  { name: "an OpenAI key", pattern: /(?<![^\W_])sk-(?:(?:proj|svcacct|admin|or-v1)-[\w-]{32,}|[A-Za-z0-9]{32,})/g },
  { name: "a Google key", pattern: /(?<![^\W_])(?:AIza[\w-]{35}|GOCSPX-[\w-]{24,}|ya29\.[\w-]{40,})/g },
  { name: "a Slack token", pattern: /(?<![^\W_])(?:xox[abeoprs]|xapp)-\d[\w-]{15,}/g },
  { name: "a Slack webhook", pattern: /hooks\.slack\.com\/(?:services|workflows|triggers)\/(T\w{5,20}\/[\w/]{20,})/g },
  { name: "a Discord webhook", pattern: /discord(?:app)?\.com\/api\/webhooks\/\d{10,24}\/([\w-]{40,})/g },
  { name: "a Stripe key", pattern: /(?<![^\W_])(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{20,}/g },
  { name: "an npm token", pattern: /(?<![^\W_])npm_[A-Za-z0-9]{36,}/g },
  { name: "a PyPI token", pattern: /(?<![^\W_])pypi-AgE[\w-]{40,}/g },
  { name: "a Hugging Face token", pattern: /(?<![^\W_])hf_[A-Za-z0-9]{30,}/g },
  { name: "a SendGrid key", pattern: /(?<![^\W_])SG\.[\w-]{16,32}\.[\w-]{32,}/g },
  { name: "a Shopify token", pattern: /(?<![^\W_])shp(?:at|ca|pa|ss)_[A-Za-z0-9]{32,}/g },
  { name: "a Telegram bot token", pattern: /(?<!\d)\d{8,10}:AA[\w-]{32,}/g },
  { name: "a JSON Web Token", pattern: /(?<![\w-])eyJ[\w-]{10,}\.eyJ[\w-]{8,}\.[\w-]{16,}/g },
  { name: "a Teams webhook", pattern: /\/IncomingWebhook\/([\da-f]{32}[\w/-]*)/g },
  { name: "an Azure client secret", pattern: /(?<![\w~.-])[\w~.-]{3}\dQ~[\w~.-]{31,34}(?![\w~-])/g },
  {
    name: "a Discord bot token",
    pattern: /(?<![\w-])[MNO][\w-]{23,27}\.[\w-]{6}\.[\w-]{27,}/g,
    needsRandomness: true,
  },
  {
    name: "an API token",
    pattern: new RegExp(`(?<![^\\W_])(?:${OTHER_TOKENS.join("|")})`, "g"),
    needsRandomness: true,
  },
];

/** Sticky. The body may be quoted, indented, on one line, or cut short. */
export const PRIVATE_KEY =
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----(?:[\s>"'+,]|\\[nr]){0,64}(?=[\w+/]{16}|[\w-]{4,12}: )(?:[^-]|-(?!-)){16,16384}(?:-----END [A-Z ]{1,40}-----)?/y;
