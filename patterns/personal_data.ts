/** The match starts at the @, which is rare in prose, so the search is fast. */
export const EMAIL_DOMAIN = /@(?<=[\w.+-]@)(?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,24}(?![\w:/-])/gi;
export const MAILBOX = /[\w.+-]{1,64}$/;
/** A role's address, a reserved domain, a file name such as logo@2x.png, or a systemd unit. */
export const IMPERSONAL_EMAIL =
  /^(?:no-?reply|git|support|security|info|hello|contact|help|team|admin|conduct|press|sales|privacy|user|you|name)@|[.-](?:team|dev|support|list)@|^(?:your|name-of)[\w.-]*@|[@.](?:example(?:\.\w+)?|test|invalid|localhost|noreply\.[\w.]+|png|jpe?g|svg|js|ts|service|socket|timer)$/i;

/** A run of digits that is long enough to be a phone, social security or card number. */
export const DIGIT_RUN = /[+(]?\d[\d ().-]{7,24}\d/g;
export const PHONE = /^(?:\+[1-9](?:[ ().-]{0,2}\d){8,14}|\(\d{3}\) ?\d{3}-\d{4}|[2-9]\d\d-\d{3}-\d{4})$/;
/** The fictional area code 555, or one digit repeated. */
export const PLACEHOLDER_PHONE = /^1?555\d{7}$|(\d)\1{6}/;
export const SOCIAL_SECURITY = /^(?!000|666|9)\d{3}-\d\d-\d{4}$/;
export const PAYMENT_CARD = /^[3-6]\d{3}([ -]?)(?:\d{4}\1\d{4}\1\d{4}|\d{6}\1\d{5})$/;
