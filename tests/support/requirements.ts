// Tests that need a program which the machine may lack.

/** Like `Deno.test`. If any `skipReasons` is not undefined, the test is skipped and its name says why. */
export function testUnless(skipReasons, name, run) {
  const reason = skipReasons.filter(Boolean).join(", and ");
  Deno.test(reason ? `${name} (skipped: ${reason})` : name, { ignore: reason !== "" }, run);
}
