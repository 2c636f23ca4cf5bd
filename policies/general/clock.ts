import { covers, formatPath, type Path, type Segment } from "../../core/values/path";
import { type Advice, finding } from "../findings";
import { dependenciesOf } from "../match/origin";
import { isIgnored, select } from "../match/places";
import { isOfType } from "../match/types";
import type { Finding, Resource } from "../model";
import { tableFor } from "../tables";
import { timesIn } from "./times";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

/** How long before the check a program may have read the clock. */
const WINDOW = 10 * MINUTE;

/** Inputs that exist to force a change, on any provider. */
const TRIGGERS = new Set<Segment | undefined>(["triggers", "triggersReplace", "keepers"]);
const LABELS = /^(?:\w*[tT]ags|labels|annotations)$/;

const FIX = "Use a fixed time, or list the path in ignoreChanges to keep the first one.";
const ADVICE = {
  now: { why: "This holds the time of the run, so it will change on every run.", fix: FIX },
  minute: {
    why: "This is within minutes of the run. If it comes from the clock, it will change on every run.",
    fix: FIX,
  },
  offset: { why: "This looks like the time of the run plus a fixed period, which will change on every run.", fix: FIX },
  today: { why: "This is today's date. If it comes from the clock, it will change every day.", fix: FIX },
} satisfies Record<string, Advice>;

type Reading = keyof typeof ADVICE;

/** Whether a time lies whole hours ahead, up to two days, or else whole days. Chance could do that, so the margin is small. */
function isOffset(time: number, now: number): boolean {
  const ahead = time - now;
  const unit = ahead > 2 * DAY ? DAY : HOUR;
  const lag = Math.round(ahead / unit) * unit - ahead;
  // People write times that end in :00 or :59.
  const chosen = time % MINUTE === 0 || time % MINUTE >= 59_000;
  return ahead > 0 && !chosen && lag >= -1000 && lag <= MINUTE;
}

function readingOf(text: string, path: Path, now: Date): Reading | undefined {
  const clock = now.getTime();
  const times = timesIn(text);
  const near = times.filter((time) => time >= clock - WINDOW && time <= clock + MINUTE);
  if (near.length > 0) return near.some((time) => time % MINUTE !== 0) ? "now" : "minute";
  if (times.some((time) => isOffset(time, clock))) return "offset";
  const isToday = text.length === 10 && LABELS.test(String(path.at(-2))) && now.toISOString().startsWith(text);
  return isToday ? "today" : undefined;
}

function isTrigger(resource: Resource, path: Path): boolean {
  if (TRIGGERS.has(path[0])) return true;
  return (tableFor(resource.type)?.triggers ?? [])
    .filter(({ type }) => isOfType(resource.type, type))
    .some((trigger) => select(resource, trigger.path).some((spot) => covers(spot.path, path)));
}

export function clockFindings(resource: Resource, { now }: { now: Date }): Finding[] {
  const findings: Finding[] = [];
  const path: Segment[] = [];

  function judge(text: string): void {
    const reading = readingOf(text, path, now);
    if (!reading || isIgnored(resource, path) || isTrigger(resource, path)) return;
    // A time that another resource reports, such as that of its creation, is recent and yet stable.
    const dependent = dependenciesOf(resource, { path, value: text }).length > 0;
    if (dependent && path.length === 1) return;
    findings.push(
      finding("volatile-input", resource, formatPath(path), reading === "now" && !dependent, ADVICE[reading]),
    );
  }

  function visit(value: unknown): void {
    if (typeof value === "string" || typeof value === "number") judge(String(value));
    if (typeof value !== "object" || value === null) return;
    for (const [key, item] of Object.entries(value)) {
      path.push(Array.isArray(value) ? Number(key) : key);
      visit(item);
      path.pop();
    }
  }

  visit(resource.props);
  return findings;
}
