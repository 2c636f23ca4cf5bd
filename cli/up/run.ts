import { lockPathFrom, readLock } from "../../core/lock/file";
import { operate, outputOf, type Project } from "../check/pulumi";
import { markdownOf, textOf } from "../check/render";
import { type Report, reportOf } from "../check/report";
import { asJson, type CheckOptions } from "../check/run";
import { appliedBy, isWrite } from "./applied";
import { type UpArguments, upArguments } from "./arguments";
import { type Dependencies, learn, needsDependencies, type Run, writtenPart } from "./learn";
import { documentOf, type UpReport, upReportOf } from "./report";
import { save } from "./save";

interface UpOptions extends CheckOptions {
  yes?: boolean;
}

async function dependenciesOf(args: UpArguments, project: Project): Promise<Dependencies> {
  type Stored = { urn: string; propertyDependencies?: Record<string, string[]> };
  const { deployment } = JSON.parse(await outputOf(args.exportState, project)) as {
    deployment: { resources: Stored[] };
  };
  return new Map(deployment.resources.map(({ urn, propertyDependencies }) => [urn, propertyDependencies]));
}

/** What a command line can carry, with room to spare. */
const TARGET_CHARACTERS = process.platform === "win32" ? 24_000 : 200_000;

/** Puts the server's spelling in the state, where a preview without a refresh compares with it. */
async function refresh(urns: string[], args: UpArguments, project: Project): Promise<void> {
  const batches: string[][] = [];
  let length = 0;
  for (const target of urns.map((urn) => `--target=${urn}`)) {
    length += target.length + 1;
    const index = Math.floor(length / TARGET_CHARACTERS);
    batches[index]?.push(target) ?? batches.push([target]);
  }
  for (const targets of batches) {
    await outputOf([...args.refresh, ...targets], project).catch(({ message }: Error) => {
      throw new Error(`The refresh after the update failed, so run pulumi refresh: ${message}`);
    });
  }
}

/** Records what the run shows, and refreshes the recorded resources. */
async function record(run: Run, args: UpArguments, project: Project): Promise<Partial<UpReport>> {
  const facts: Partial<UpReport> = {};
  try {
    const lesson = learn(run, needsDependencies(run) ? await dependenciesOf(args, project) : undefined);
    facts.lockFileChanged = await save(project.lockPath, lesson);
    Object.assign(facts, { unsettled: lesson.unsettled, dropped: lesson.dropped });
    const recorded = lesson.unsettled.filter(({ paths }) => paths.some((each) => each.recorded));
    await refresh(
      recorded.map(({ urn }) => urn),
      args,
      project,
    );
    return facts;
  } catch (error) {
    return { ...facts, errors: [{ message: (error as Error).message }] };
  }
}

const hasFailed = ({ result }: Report): boolean => result === "error" || result === "findings";

async function applyAndLearn(
  args: UpArguments,
  project: Project,
  display: "stdout" | "stderr",
): Promise<Partial<UpReport>> {
  const lock = readLock(project.lockPath);
  const update = await operate(args.up, project, display);
  const updated = reportOf(update);
  const { errors, findings } = updated;
  const steps = [...appliedBy(update.events).steps.values()];
  const previewAgain = async (what: string): Promise<Run> => {
    process[display].write(`Checking that ${what} has settled.\n\n`);
    return { update, preview: await operate(args.preview, project), lock, isNarrowed: args.isNarrowed };
  };
  if (hasFailed(updated)) {
    const hasWritten = steps.some((step) => step.new?.custom && isWrite(step));
    if (!hasWritten || update.code === null) return { errors, findings };
    const facts = await record(writtenPart(await previewAgain("what was written")), args, project);
    return { ...facts, errors: [...errors, ...(facts.errors ?? [])], findings };
  }
  // Only the preview's events are left where the question was answered with no.
  if (steps.length === 0) return { errors: [{ message: "Nothing was applied." }], findings };

  const run = await previewAgain("the stack");
  const checked = reportOf(run.preview);
  if (hasFailed(checked)) return { applied: true, errors: checked.errors, findings: checked.findings };
  return { applied: true, findings, ...(await record(run, args, project)) };
}

export async function up(extra: string[], { cwd = ".", ...options }: UpOptions): Promise<void> {
  const project = { cwd, lockPath: lockPathFrom(cwd), isUp: true };
  // A report for a machine or a web page has standard output to itself.
  const isAlone = Boolean(options.json || options.markdown);
  const facts = await applyAndLearn(upArguments(options, extra), project, isAlone ? "stderr" : "stdout");
  const report = upReportOf(facts, options);
  const render = options.markdown ? markdownOf : textOf;
  process.stdout.write(options.json ? asJson(report) : render(documentOf(report, isAlone)));
  process.exitCode = report.exitCode;
}
