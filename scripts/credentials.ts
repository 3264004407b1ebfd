// Made-up credentials to measure with. They are drawn from a seeded generator, so that no file holds one.
import { seeded } from "../bench/inputs.ts";
import { OPAQUE_FORMS, PASSWORD_FORMS, TOKEN_FORMS } from "../tests/support/secret_forms.ts";

const [LOWER, DIGITS] = ["abcdefghijklmnopqrstuvwxyz", "0123456789"];
const UPPER = LOWER.toUpperCase();
const BASE62 = LOWER + UPPER + DIGITS;
const ALPHABETS: Readonly<Record<string, string>> = {
  a: BASE62,
  b: `${BASE62}+/`,
  u: `${BASE62}_-`,
  p: `${BASE62}!#$%^&*()_+-`,
  h: `${DIGITS}abcdef`,
  d: DIGITS,
  l: LOWER + UPPER,
  s: LOWER + DIGITS,
  C: UPPER + DIGITS,
};
const DRAWS = 10;

/** One for each kind that secretlint's recommended rules know. `<a36>` stands for 36 characters of the alphabet `a`. */
const SECRETLINT_KINDS = [
  "AWS_SECRET_ACCESS_KEY=<b40>",
  "https://<h40>:x-oauth-basic@github.com/o/r.git",
  "//registry.example.com/:_authToken=<h8>-<h4>-<h4>-<h4>-<h12>",
  "npm_<a36>",
  "xoxb-<d12>-<d12>-<a24>",
  "https://hooks.slack.com/services/T<C8>/B<C8>/<a24>",
  ...["https", "mongodb", "mysql", "postgres"].map((scheme) => `${scheme}://ann:<a16>@db.harbour.org/app`),
  "sk-proj-<u74>T3BlbkFJ<u74>",
  "sk-ant-api03-<u93>AA",
  "gsk_<a52>",
  "hf_<l34>",
  "lin_api_<a40>",
  "ntn_<d11><a35>",
  "-----BEGIN RSA PRIVATE KEY-----\nMIIE<b60>\n<b64>\n<b64>\n-----END RSA PRIVATE KEY-----",
  "SG.<a22>.<a43>",
  "shpat_<h32>",
  "sk_live_<a24>",
  "ghp_<a36>",
  "github_pat_<a22>_<a59>",
  "ghs_<d7>_eyJ<u33>.eyJ<u90>.<u86>",
  "glpat-<u20>",
  "glc_<b64>",
  "glsa_<a32>_<h8>",
  "ops_<json>",
  "hvs.<u96>",
  "vcp_<a24>",
  "dapi<h32>",
  "dckr_pat_<u27>",
  "figd_<u40>",
  "cfut_<a40><h8>",
  "tskey-auth-<a12>-<a32>",
];

const OPAQUE_VALUES = ["<a20>", "<a32>", "<u43>"];
const TOKEN_VALUES = [...OPAQUE_VALUES, "<b43>=", "<h32>", "<s24>"];
const PASSWORD_VALUES = [...TOKEN_VALUES, "<a10>", "<p16>", "Harbour<d4>!"];

/** Texts that each hold one credential, by group. */
export function generateCredentials(): Record<string, string[]> {
  const random = seeded(11);
  const draw = (alphabet: string, length: number): string =>
    Array.from({ length }, () => alphabet[Math.floor(random() * alphabet.length)]).join("");
  const fill = (shape: string): string =>
    shape.replace(/<(\w)(\d+)>/g, (_, alphabet, length) => draw(ALPHABETS[alphabet], Number(length)))
      .replace("<json>", () => btoa(JSON.stringify({ secretKey: draw(BASE62, 102) })));
  const drawAll = (shapes: readonly string[]): string[] =>
    shapes.flatMap((shape) => Array(DRAWS).fill(shape).map(fill));
  const place = (forms: readonly string[], values: readonly string[]): string[] =>
    forms.flatMap((form) => drawAll(values).map((value) => form.replace("@V", () => value)));
  return {
    "kinds that secretlint knows": drawAll(SECRETLINT_KINDS),
    "code, settings, URLs, commands": [
      ...place(PASSWORD_FORMS, PASSWORD_VALUES),
      ...place(TOKEN_FORMS, TOKEN_VALUES),
      ...place(OPAQUE_FORMS, OPAQUE_VALUES),
    ],
  };
}
