import { defineRule, type Rule } from "./rule";

export const addressForm: Rule = defineRule({
  name: "address-form",
  summary: "An address, DNS name or URL that the server respells.",
  description:
    "Servers add or drop a final dot, a final slash or a /32, clear host bits and shorten IPv6 addresses. One " +
    "server strips what another adds, so each field is judged by what its own server does.",
  advice: {
    why: "The server respells this address, so it will show as changed again after each update.",
    fix: "Write it as the server does.",
  },
  respells: true,
});
