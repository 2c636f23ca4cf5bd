import { learn, writtenPart } from "../../cli/up/learn";
import { upReportOf } from "../../cli/up/report";
import { Lock } from "../../core/lock/entry";

export const TYPE = "x:index/role:Role";
export const SECRET = {
  "4dabf18193072939515e22adb298388d": "1b47061264138c4ac30d75fd1eb44270",
  ciphertext: "[secret]",
};
export const SUMMARY = { summaryEvent: { resourceChanges: {} } };

export const urnOf = (name, stack = "dev") => `urn:pulumi:${stack}::test::${TYPE}::${name}`;

const PROVIDER = "urn:pulumi:dev::test::pulumi:providers:x::default_1_2_3";

export const entry = (fields) => ({ resource: "a", type: TYPE, path: "v", cause: "letter-case", ...fields });
export const FOLDED = entry({ declared: "Web", live: "web", kind: "caseInsensitive", providerVersion: "1.2.3" });
export const DORMANT = entry({ declared: true, cause: "ignored-field", providerVersion: "1.2.3" });

export const lockOf = (...entries) => new Lock(new Map([["dev", entries]]));

/** A step that an update finished. */
export const done = (inputs, { name = "a", op = "update", ...rest } = {}) => ({
  resOutputsEvent: {
    metadata: { op, type: TYPE, urn: urnOf(name), provider: `${PROVIDER}::1`, new: { inputs }, ...rest },
  },
});

/** A planned step, as a bridged provider gives it: the refresh has put the live values in both bags, and `diffs` names the inputs. */
export function planned(live, inputs, { name = "a", op = "update", outputs = {}, ...rest } = {}) {
  const diffs = Object.keys(inputs).filter((key) => JSON.stringify(live[key]) !== JSON.stringify(inputs[key]));
  const metadata = {
    op,
    type: TYPE,
    urn: urnOf(name),
    old: { inputs: live, outputs: live },
    new: { inputs },
    diffs,
    ...rest,
  };
  return [
    { resourcePreEvent: { metadata } },
    { resOutputsEvent: { planning: true, metadata: { ...metadata, new: { inputs, outputs } } } },
  ];
}

/** The same from a dynamic provider, which names nothing and leaves the inputs as they were applied. */
export const plannedBlindly = (live, inputs, { applied = inputs, ...rest } = {}) =>
  planned(live, inputs, { diffs: undefined, old: { inputs: applied, outputs: live }, ...rest });

export function lesson(
  update,
  preview,
  { lock = lockOf(), isNarrowed = false, settled = [], sources = {}, hasFailed = false } = {},
) {
  const provider = done(
    {},
    { op: "same", type: "pulumi:providers:x", urn: PROVIDER, new: { id: "1", inputs: { version: "1.2.3" } } },
  );
  const outcome = (events) => ({ code: 0, stderr: "", events: events.flat(), settled });
  const dependencies = new Map(Object.entries(sources).map(([name, source]) => [urnOf(name), { v: [urnOf(source)] }]));
  const run = { update: outcome([provider, ...update]), preview: outcome(preview), lock, isNarrowed };
  const learned = learn(hasFailed ? writtenPart(run) : run, dependencies);
  return {
    ...learned,
    entries: JSON.parse(JSON.stringify(learned.entries)),
    reasons: learned.unsettled.flatMap(({ name, paths }) => paths.map(({ path, cause }) => `${name} ${path} ${cause}`)),
    report: upReportOf({ applied: true, unsettled: learned.unsettled, dropped: learned.dropped }),
  };
}
