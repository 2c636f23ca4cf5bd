import { isDeepStrictEqual } from "node:util";
import type { dynamic } from "@pulumi/pulumi";
import { type Path, parsePath } from "../../../core/values/path";
import { UNKNOWN } from "../../../core/values/unknown";
import type { Value, ValueMap } from "../../../core/values/value";
import { resetPath } from "../wire";
import { type Alias, Aliases } from "./aliases";
import type { Command } from "./command";
import { Graph, needsOf } from "./graph";
import type { Registry } from "./registry";
import { isListed, isProvider, type Resource, ROOT_TYPE, splitReference } from "./resource";
import type { Step } from "./steps";

/** A resource as the program registers it, with the options that state does not keep. */
export interface Goal {
  readonly resource: Resource;
  readonly aliases?: readonly Alias[];
  readonly ignoreChanges?: readonly string[];
  readonly deleteBeforeReplace?: boolean | undefined;
  readonly importId?: string | undefined;
}

type Decision = "same" | "create" | "update" | "replace" | "read" | "delete";

/** Decides the steps for one resource at a time, and at the end for those that the program no longer has. */
export class Generator {
  readonly graph: Graph;
  readonly registered = new Set<string>();
  private readonly olds: Map<string, Resource>;
  private readonly aliases: Aliases;
  private readonly decisions = new Map<string, Decision>();
  private readonly skippedCreates = new Set<string>();
  private readonly deletedAhead = new Set<Resource>();

  constructor(
    private readonly command: Command,
    private readonly registry: Registry,
  ) {
    const { base } = command.snapshot;
    this.graph = new Graph(base);
    this.olds = new Map(base.filter((old) => !old.delete).map((old) => [old.urn, old]));
    this.aliases = new Aliases(this.olds, this.registered);
  }

  async stepsFor(goal: Goal): Promise<Step[]> {
    const { urn, external } = goal.resource;
    if (this.registered.has(urn)) throw new Error(`Duplicate resource URN '${urn}'; try giving it a unique name`);
    this.registered.add(urn);
    const old = this.aliases.claim(goal.resource, goal.aliases ?? []);
    const steps = external ? this.read(goal.resource, old) : await this.manage(goal, old);
    for (const { op, next } of steps) {
      const missing = op !== "skip" && next && needsOf(next).find((needed) => this.skippedCreates.has(needed));
      if (missing)
        throw new Error(`Resource '${urn}' depends on '${missing}' which was not specified in --target list.`);
    }
    const alias = old?.urn === urn ? undefined : old?.urn;
    return steps.map((step) => (step.next?.urn === urn ? { ...step, alias } : step));
  }

  /** In groups that run one after the other. */
  deletions(): Step[][] {
    const { command, graph } = this;
    const { base } = command.snapshot;
    const targets = base.filter(({ urn }) => command.isTargeted(urn));
    const dependents = targets.length < base.length ? targets.flatMap((target) => graph.dependentsOf(target)) : [];
    const allowed = new Set([...targets, ...dependents].map(({ urn }) => urn));
    const isDropped = ({ urn }: Resource): boolean =>
      [undefined, "create", "delete"].includes(this.decisions.get(this.aliases.now(urn)));
    const toDelete = base.filter(
      (old) => allowed.has(old.urn) && (old.delete ? !this.deletedAhead.has(old) : isDropped(old)),
    );
    const untargeted = toDelete.find(({ urn }) => !command.isTargeted(urn));
    if (untargeted)
      throw new Error(`Resource '${untargeted.urn}' will be destroyed but was not specified in --target list.`);
    for (const old of toDelete) command.plan("delete", old);
    const stepFor = (old: Resource): Step => ({ op: old.pendingReplacement && !old.delete ? "forget" : "delete", old });
    return graph.deletionOrder(toDelete).map((group) => group.map(stepFor));
  }

  private decide(decision: Decision, resource: Resource): void {
    this.decisions.set(resource.urn, decision);
    this.command.plan(decision, resource);
  }

  /** A managed resource that is now read under another id is replaced, even if that id is a name for the same object. */
  private read(next: Resource, old: Resource | undefined): Step[] {
    const replacesOld = old !== undefined && !old.external && old.id !== next.id;
    this.decide(replacesOld ? "replace" : "read", next);
    return [{ op: "read", old, next, replacesOld }];
  }

  private async manage(goal: Goal, old: Resource | undefined): Promise<Step[]> {
    const { command } = this;
    const next = { ...goal.resource };
    const { urn } = next;
    if (goal.importId !== undefined && (!old || old.external || old.id !== goal.importId))
      throw new Error("code must be a string: the engine cannot import a dynamic resource.");
    const isTargeted = isProvider(next) || next.type === ROOT_TYPE || command.isTargeted(urn);
    const isForced = isListed(command.options.replace ?? [], urn);
    const isRecreated = this.decisions.get(urn) === "delete";

    const ignored = old ? (goal.ignoreChanges ?? []).map(parsePath) : [];
    const ignoring = (paths: readonly Path[]): ValueMap =>
      paths.reduce<Value | undefined>(
        (news, path) => resetPath(path, old?.inputs, news),
        goal.resource.inputs,
      ) as ValueMap;
    const check = async (olds: ValueMap, news: ValueMap): Promise<ValueMap> =>
      (await this.registry.providerOf(next)?.check(olds, news)) ?? news;
    // The engine resets ignored paths in a shallow copy, so the nested ones reach a replacement too.
    const checkAsNew = (): Promise<ValueMap> => check({}, ignoring(ignored.filter((path) => path.length > 1)));

    if (!isTargeted) next.inputs = old?.inputs ?? {};
    else if (!old || old.external || isRecreated || isForced) next.inputs = await checkAsNew();
    else next.inputs = await check(old.inputs, ignoring(ignored));

    if (old && (isRecreated || old.external)) {
      command.plan("replace", next);
      this.decisions.set(urn, isRecreated ? "replace" : "create");
      return [{ op: "create", old, next, replacesOld: !isRecreated }];
    }
    if (!isTargeted) return old ? this.leaveAlone(old, urn) : this.skip(next);
    if (!old) {
      this.decide("create", next);
      return [{ op: "create", next }];
    }

    const diff = isForced ? { changes: true, replaces: ["id"] } : await this.diff(old, next, next.inputs);
    if (!old.pendingReplacement && !(diff.changes && diff.replaces?.length)) {
      const op = diff.changes || old.initErrors?.length ? "update" : "same";
      this.decide(op, next);
      return [{ op, old, next }];
    }
    if (old.protect && next.protect) throw protectedAgainstReplacement(old);
    if (!isForced) next.inputs = await checkAsNew();
    this.decide("replace", next);
    if (!(goal.deleteBeforeReplace ?? diff.deleteBeforeReplace))
      return [{ op: "create", old, next, replacesOld: true }];
    const deletion: Step[] = old.pendingReplacement ? [] : [{ op: "delete", old, ahead: true }];
    return [...(await this.deleteDependents(old)), ...deletion, { op: "create", old, next }];
  }

  private async diff(old: Resource, next: Resource, inputs: ValueMap): Promise<dynamic.DiffResult> {
    const diff = await this.registry.providerOf(next)?.diff(old, inputs);
    return { ...diff, changes: diff?.changes ?? !isDeepStrictEqual(old.inputs, inputs) };
  }

  /** Each dependent is asked whether it would be replaced, were all that it takes from `root` unknown. */
  private async deleteDependents(root: Resource): Promise<Step[]> {
    const replaced = new Set([root.urn]);
    const steps: Step[] = [];
    for (const old of this.graph.dependentsOf(root, (urn) => this.decisions.has(urn))) {
      if (!old.custom || old.external) continue;
      if (!replaced.has(splitReference(old.provider ?? "").urn)) {
        const keys = Object.keys(old.inputs).filter((key) =>
          old.propertyDependencies[key]?.some((urn) => replaced.has(urn)),
        );
        if (keys.length === 0) continue;
        const unknowns = Object.fromEntries(keys.map((key) => [key, UNKNOWN]));
        if (!(await this.diff(old, old, { ...old.inputs, ...unknowns })).replaces?.length) continue;
      }
      if (old.protect && !old.delete) throw protectedAgainstReplacement(old);
      replaced.add(old.urn);
      steps.unshift({ op: "delete", old, ahead: !old.delete });
    }
    for (const step of steps) {
      if (!step.old) continue;
      this.decide("delete", step.old);
      this.deletedAhead.add(step.old);
    }
    return steps;
  }

  /** A resource outside `--target` keeps its old state, after that of all it used to need. */
  private leaveAlone(old: Resource, urn: string): Step[] {
    this.registered.add(old.urn);
    this.decisions.set(urn, "same");
    this.decide("same", old);
    const needed = [...old.dependencies, old.parent].flatMap((dependency = "") => {
      const before = this.decisions.has(dependency) ? undefined : this.olds.get(dependency);
      return before ? this.leaveAlone(before, urn) : [];
    });
    return [...needed, { op: "same", old, next: { ...old } }];
  }

  private skip(next: Resource): Step[] {
    this.decisions.set(next.urn, "same");
    this.skippedCreates.add(next.urn);
    return [{ op: "skip", next }];
  }
}

const protectedAgainstReplacement = ({ urn }: Resource): Error =>
  new Error(`unable to replace resource "${urn}" as it is currently marked for protection.`);
