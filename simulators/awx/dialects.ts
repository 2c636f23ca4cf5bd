export const DIALECTS = {
  gateway: "AAP 2.5: the API is at /api/controller/v2/, with nothing at /api/v2/",
  prefixed: "the API is at both /api/v2/ and /api/controller/v2/",
  "legacy-404": "an id that does not exist answers only 'Not found.'",
  "extra-fields": "objects carry fields that AWX 24.6 does not have",
  "token-only": "basic authentication is turned off",
  "small-pages": "a page holds at most 10 items",
  "small-bulk": "a bulk call creates at most 7 hosts, and deletes at most 9",
  "pruning-sync": "a sync removes the inventory variables that its source no longer gives",
  "html-errors": "a crash and an unknown path answer with an HTML page, as they do with AWX's default settings",
  "least-rights":
    "the login is no superuser: it is Inventory Admin and Member of Default, and has Use on the instance group default",
} as const;

export type AwxDialect = keyof typeof DIALECTS;
