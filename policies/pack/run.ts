import type { PolicyResource, ResourceValidationArgs } from "@pulumi/policy";
import { declaredVersion } from "../match/provider";
import { kept } from "../memo";
import type { Finding, Resource, Waiver } from "../model";
import { isBuiltIn, type KitResource, tokenOf } from "../own/declared";
import type { Rule } from "../rules";
import type { Context } from "../rules/rule";
import { Stack } from "../stack";
import { notWaived } from "../waivers";
import { kitDefinitionOf } from "./kit";
import { observationsFrom } from "./lock";
import { applyRemedies, readProps } from "./props";

function resourceOf({ type, name, urn, props, opts, provider }: ResourceValidationArgs): KitResource {
  return {
    type,
    name,
    urn,
    props: readProps(props),
    opts: { ignoreChanges: opts.ignoreChanges },
    provider: provider?.urn,
    providerVersion: provider && declaredVersion(readProps(provider.props)),
    definition: kitDefinitionOf(type),
  };
}

/** What the policies share during one preview or update. */
export class Run {
  /** Stack validation sees outputs, so the inputs are kept from resource validation, by URN. */
  private readonly inputs = new Map<string, Resource>();
  private stack: Stack | undefined;
  private stands: (finding: Finding) => boolean = () => true;

  private observations: ReturnType<typeof observationsFrom> | undefined;

  /** Reads the lock file, with the first settings that it is given. Its lack is told once, where it first matters. */
  observe(settings: object, { type, provider }: ResourceValidationArgs): void {
    try {
      this.observations ??= observationsFrom(settings);
    } catch (error) {
      // The SDK shows an error's stack in place of its message.
      throw Object.assign(error as Error, { stack: (error as Error).message });
    }
    if (this.observations.lack === undefined || provider === undefined || isBuiltIn(tokenOf(type) ?? "")) return;
    // Not a finding, which a config could raise to mandatory.
    console.error(this.observations.lack);
    this.observations = {};
  }

  private context(): Context {
    return { ...this.observations, now: new Date() };
  }

  /** Throws if one is malformed. */
  waive(waivers: readonly Waiver[]): void {
    this.stands = notWaived(waivers);
  }

  inResource(rule: Rule, args: ResourceValidationArgs): Finding[] {
    const resource = kept(this.inputs, args.urn, () => resourceOf(args));
    return rule.inResource?.(resource, this.context()).filter(this.stands) ?? [];
  }

  inStack(rule: Rule, resources: readonly PolicyResource[]): Finding[] {
    this.stack ??= new Stack(resources.flatMap((resource) => this.joined(resource) ?? []));
    return rule.inStack?.(this.stack).filter(this.stands) ?? [];
  }

  /** The edited inputs, or nothing if they stay as they are. */
  remediate(rule: Rule, args: ResourceValidationArgs): ResourceValidationArgs["props"] | undefined {
    const { name, urn, props } = args;
    if (!this.stands({ rule: rule.name, resource: name, urn, level: "mandatory", path: "", message: "" }))
      return undefined;
    return applyRemedies(props, rule.remediate?.(resourceOf(args), this.context()) ?? []) ? props : undefined;
  }

  /** A resource that the program only reads, or no longer declares, has no inputs and owns nothing. */
  private joined({ urn, propertyDependencies }: PolicyResource): Resource | undefined {
    const resource = this.inputs.get(urn);
    const sources = Object.entries(propertyDependencies).map(([key, from]) => [key, from.map((each) => each.urn)]);
    return resource && { ...resource, propertyDependencies: Object.fromEntries(sources) };
  }
}
