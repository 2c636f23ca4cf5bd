export const DIALECTS = {
  appliance: "Private Cloud Appliance, whose replies leave out what is empty or not supported",
  "appliance-null": "as appliance, with null in place of what is left out",
  "retry-tokens-ignored": "a request repeated with its opc-retry-token acts twice",
  "tag-defaults-return": "tag defaults that an update omits come back, where they are otherwise lost",
  "plugins-filled": "every agent plugin is listed, in reverse order of name, and an update merges them by name",
  "lagging-lists": "the instance list shows a launch or an update 300 ms late",
  "late-vnic": "a running instance's VNIC attachment is first missing, then ATTACHING",
  "terminated-purged": "a terminated instance answers 404 at once",
  "metadata-trimmed": "white space around metadata values is dropped",
  "vnic-inherits-tags": "no difference: by default the primary VNIC and the boot volume get the launch's tags",
  "unshared-tags": "the primary VNIC and the boot volume do not get the launch's free-form tags",
  hydrating: "a new boot volume refuses a change of size or performance with 409 for 300 ms",
  "least-rights": "the user has only the least permissions, and none for volumes",
  "bare-work-requests": "a work request lists no resources",
  "short-pages": "a page holds at most two items, and the last one is empty",
  slow: "a passing state lasts 300 ms, however often it is polled",
} as const;

export type OciDialect = keyof typeof DIALECTS;
