export const DIALECTS = {
  vcfa: "VCF Automation 9: OAuth logins that need an organisation, and none of the 8.x logins",
  "single-use-tokens": "as vcfa, and the refresh token is a service account's, which each login replaces",
  "update-replaces": "an input left out of Update returns to its default, where it otherwise keeps its value",
  "template-defaults": "the schema of Update has the template's defaults, where it otherwise has the current values",
  "ids-ignored": "the deployment list ignores ids=",
  "ids-old-version": "the deployment list honours ids= only under API version 2019-01-15",
  "rows-without-inputs": "rows of the deployment list have no inputs",
  "old-owner-form": "ChangeOwner takes 'New Owner', where it otherwise takes newOwner and ownerType",
  "owner-domain": "users read as login@example.com",
  "nested-defaults": "defaults are filled in inside objects and array items too",
  "text-kept": "a number or boolean sent as text stays text, where it is otherwise converted",
  "unknown-inputs-kept": "an input outside the schema is stored, where it is otherwise dropped",
  "secret-tokens-refused": "an encrypted input cannot be sent back as its ((secret:v1:...)) token",
  "catalog-only": "the user is refused the blueprint API and the IaaS project list",
  "empty-description-absent": "an empty description is left out of replies",
  "lease-truncated": "a lease is cut to the whole minute",
  "object-reply": "a catalog request answers one object under every API version",
  "bare-updates": "an Update request has a name but no actionId",
  "delete-request-gone": "the requests of a deleted deployment answer 404",
  "slow-requests": "a request runs for 300 ms, however often it is polled",
} as const;

export type VraDialect = keyof typeof DIALECTS;
