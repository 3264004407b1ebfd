import * as shapes from "../../../patterns/personal_data.ts";
import type { Finding, Problem } from "../../base/finding.ts";
import { matchesOf } from "../../base/matches.ts";
import { ROLES, type Rule } from "../rule.ts";

const EMAIL = "an email address";
const PHONE = "a phone number";

function passesLuhn(number: string): boolean {
  const digits = [...number.replace(/\D/g, "")].reverse().map(Number);
  const sum = digits.reduce((total, digit, index) => total + (index % 2 ? digit * 2 - (digit > 4 ? 9 : 0) : digit), 0);
  return sum % 10 === 0;
}

function describeNumber(number: string): string | undefined {
  if (shapes.PHONE.test(number) && !shapes.PLACEHOLDER_PHONE.test(number.replace(/\D/g, ""))) return PHONE;
  if (shapes.SOCIAL_SECURITY.test(number)) return "a social security number";
  if (shapes.PAYMENT_CARD.test(number) && passesLuhn(number)) return "a payment card number";
}

const found = (offset: number, what: string): Problem => ({
  offset,
  message: `this looks like ${what}: the file is committed and sent to a model, so keep it only if it is public`,
});

/** Whether a finding is of an email address or a phone number. Unlike a card's number, these may be public. */
export function isContactDetail({ rule, message }: Finding): boolean {
  return rule === personalData.id && [EMAIL, PHONE].some((what) => message.includes(what));
}

export const personalData: Rule = {
  id: "safety/personal-data",
  kind: "safety",
  severity: "advice",
  summary: "No personal email addresses, phone, social security or card numbers",
  roles: ROLES,
  refusesSharing: true,
  reason: "It is not redacted, because it may be there on purpose. A role's address, such as security@, passes.",
  examples: { failing: ["Call +44 20 7946 0000 at night."], passing: ["Write to security@example.com."] },
  *check({ document: { text } }) {
    for (const { 0: domain, index } of matchesOf(shapes.EMAIL_DOMAIN, text)) {
      const before = text.slice(Math.max(0, index - 64), index);
      const mailbox = shapes.MAILBOX.exec(before)![0];
      const isInUrl = /\/$|:\/\/[^\s/]*$/.test(before.slice(0, -mailbox.length));
      if (!isInUrl && !shapes.IMPERSONAL_EMAIL.test(mailbox + domain)) {
        yield found(index - mailbox.length, EMAIL);
      }
    }
    for (const { 0: number, index } of matchesOf(shapes.DIGIT_RUN, text)) {
      const what = /\w/.test((text[index - 1] ?? "") + (text[index + number.length] ?? ""))
        ? undefined
        : describeNumber(number);
      if (what) yield found(index, what);
    }
  },
};
