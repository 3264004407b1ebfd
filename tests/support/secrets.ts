// Made-up credentials, assembled here so that no file holds one.
import { UNDER_DENO } from "./soul.ts";

const ALPHABET = "k3Xq9vT2mWb7Lr5Zc8Hn4Jd6Pf";

export const noise = (length) => ALPHABET.repeat(10).slice(0, length);

const token = (...parts) => ({ value: parts.join(""), text: `It is ${parts.join("")} for now.` });
const between = (before, value, after = "") => ({ value, text: before + value + after });
const armour = (edge) => `-----${edge} RSA PRIVATE ${"KEY"}-----`;

export const GITHUB_TOKEN = token("gh", "p_", noise(36)).value;

/** The name that a finding gives it, a text that holds it, and the part that is secret. */
export const SECRETS = [
  ["an AWS access key", token("AK", "IA", noise(16).toUpperCase())],
  ["a GitHub token", token(GITHUB_TOKEN)],
  ["a GitHub token", token("github", "_pat_", noise(22), "_", noise(59))],
  ["a GitHub token", between("_", GITHUB_TOKEN, "_")],
  ["a GitLab token", token("gl", "pat-", noise(20))],
  ["an Anthropic key", token("sk", "-ant-", "api03-", noise(93))],
  ["an OpenAI key", token("sk", "-proj-", noise(100))],
  ["an OpenAI key", between("密钥是", `sk${"-"}${noise(48)}`, "。")],
  ["a Google key", token("AI", "za", noise(35))],
  ["a Slack token", token("xo", "xb-", "1234567890-", noise(24))],
  ["a Slack webhook", between(`https://hooks.${"slack"}.com/services/`, `T0123ABCD/B0123ABCD/${noise(24)}`)],
  ["a Discord webhook", between(`https://${"discord"}.com/api/webhooks/${"12".repeat(9)}/`, noise(68))],
  ["a Stripe key", token("sk", "_live_", noise(24))],
  ["an npm token", token("npm", "_", noise(36))],
  ["a PyPI token", token("pypi", "-AgE", noise(70))],
  ["a Hugging Face token", token("hf", "_", noise(34))],
  ["a SendGrid key", token("SG", ".", noise(22), ".", noise(43))],
  ["a Shopify token", token("shp", "at_", noise(32))],
  ["a Telegram bot token", token("123456789", ":AA", noise(33))],
  ["a JSON Web Token", token("ey", "J", noise(20), ".ey", "J", noise(30), ".", noise(43))],
  ["an API token", token("gs", "k_", noise(52))],
  ["an Azure client secret", token("k3X", "8Q", "~", noise(34))],
  ["a Discord bot token", token("M", noise(25), ".", noise(6), ".", noise(38))],
  ["a Teams webhook", between("https://example.com/IncomingWebhook/", `${"9f86d081".repeat(4)}/${noise(20)}`)],
  ["a token in a URL", between("https://example.com/a?sig=", noise(32), "&se=1")],
  ["a cookie", between("Cookie: sid=", noise(32))],
  ["a password on a command line", between("mysql -uroot -p", noise(12), " app")],
  ["a private key", between(`${armour("BEGIN")}\n`, `${noise(64)}\n${noise(40)}`, `\n${armour("END")}`)],
  ["a password in a URL", between("The store is redis://:", noise(12), "@cache.example.com/0.")],
  ["a credential", between("DB_PASSWORD=", noise(14))],
  ["a credential", between("**API key:** `", noise(32), "`")],
  ["a credential", between("**API key**: `", noise(32), "`")],
  ["a credential", between('{ "client_secret": "', noise(24), '" }')],
  ["a credential", between("aws_secret_access_key = ", `${noise(13)}/${noise(26)}`)],
  ["a credential", between("The password is ", noise(12), ".")],
  ["a credential", between("The password is: ", noise(12))],
  ["a credential", between("Its flag is --token ", noise(20))],
  ["a credential", between("| Password | ", noise(12), " |")],
  ["a credential", between("密码：", noise(12))],
  ["a credential", between("Token：", noise(20), "。")],
  ["an authorization header", between("Authorization: Bearer ", noise(40))],
].map(([name, secret]) => ({ name, ...secret }));

/** For tests that start soul once for each secret. Running from source is too slow to try them all. */
export const SECRETS_TO_RUN = UNDER_DENO ? SECRETS.filter(({ text }) => /"|\n/.test(text)) : SECRETS;
