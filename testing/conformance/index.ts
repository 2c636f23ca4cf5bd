import { definitionOf } from "../stack/types";
import { appliesHonestly, ignoresSpelling, ownsWhatItDeclares, settles, showsDrift, upgradesQuietly } from "./changes";
import { survivesFaultyCreate, survivesFaultyDelete, survivesFaultyRefresh, survivesFaultyUpdate } from "./faults";
import { survivesBecomingGet, survivesNewLogicalName } from "./identity";
import { keepsEntriesAddedMeanwhile } from "./races";
import { replacesSafely, survivesRefusedReplacement } from "./replacement";
import { keepsSecrets, staysWithItsServer, takesNothingOver } from "./safety";
import { followsTheModel } from "./sequences";
import type { Subject, TestServer } from "./subject";
import { during, Trial } from "./trial";

export interface ConformanceCheck {
  readonly title: string;
  /** Rejects with a message that names the guarantee, what was tried and what went wrong. */
  run(): Promise<void>;
}

type Check = readonly [title: string, work: (trial: Trial) => Promise<void>];

const SAFE = "guarantee 7, nothing is lost or leaked";

function checksFor({ start, seeds = [1, 2] }: Subject): Check[] {
  return [
    ["guarantee 1, it settles", settles],
    ["guarantee 2, spelling is not change", ignoresSpelling],
    ["guarantee 3, you own what you declare", ownsWhatItDeclares],
    ["guarantee 4, drift is never hidden", showsDrift],
    ["guarantee 5, apply is honest", appliesHonestly],
    ["guarantee 6, upgrades are quiet", upgradesQuietly],
    [`${SAFE} (secrets)`, keepsSecrets],
    [`${SAFE} (others' objects)`, takesNothingOver],
    [`${SAFE} (replacement)`, replacesSafely],
    [`${SAFE} (becoming a get)`, survivesBecomingGet],
    [`${SAFE} (a new logical name)`, survivesNewLogicalName],
    [`${SAFE} (a write that waits)`, keepsEntriesAddedMeanwhile],
    ...(start ? [[`${SAFE} (another server)`, staysWithItsServer] as const] : []),
    [`${SAFE} (faults in create)`, survivesFaultyCreate],
    [`${SAFE} (faults in update)`, survivesFaultyUpdate],
    [`${SAFE} (faults in refresh)`, survivesFaultyRefresh],
    [`${SAFE} (faults in delete)`, survivesFaultyDelete],
    [`${SAFE} (faults in a replacement)`, survivesRefusedReplacement],
    ...seeds.map(
      (seed): Check => [
        `guarantees 1 to 4 in a random sequence (seed ${seed})`,
        (trial) => followsTheModel(trial, seed),
      ],
    ),
  ];
}

async function attempt(subject: Subject, work: Check[1]): Promise<void> {
  const server = (await subject.start?.()) ?? {};
  try {
    const trial = new Trial(subject, server);
    await trial.begin();
    // A server that the suite did not start outlives the check, and must be left as it was found.
    const tidy = async (): Promise<void> => (subject.start ? undefined : trial.clear());
    await work(trial).then(tidy, async (error: unknown) => {
      await tidy().catch(() => undefined);
      throw error;
    });
  } finally {
    await server.close?.();
  }
}

/** The suite's checks, to hand to any test runner. Without `start` they share a server, so run them one at a time. */
export function conformanceChecks<S extends TestServer>(given: Subject<S>): ConformanceCheck[] {
  const subject = given as unknown as Subject;
  const noun = definitionOf(subject.resource).token.replace(":", ".");
  return checksFor(subject).map(([title, work]) => ({
    title,
    run: () => during(`${noun} fails ${title}`, () => attempt(subject, work)),
  }));
}

/** Tries the seven guarantees on a resource, and rejects at the first that it breaks. */
export async function checkConformance<S extends TestServer>(subject: Subject<S>): Promise<void> {
  for (const { run } of conformanceChecks(subject)) await run();
}
