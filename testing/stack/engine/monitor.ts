import { AsyncLocalStorage } from "node:async_hooks";
import { createRequire } from "node:module";
import type { Alias as AliasMessage } from "@pulumi/pulumi/proto/alias_pb";
import { type LogRequest, LogSeverity } from "@pulumi/pulumi/proto/engine_pb";
import { InvokeResponse } from "@pulumi/pulumi/proto/provider_pb";
import * as messages from "@pulumi/pulumi/proto/resource_pb";
import type { ValueMap } from "../../../core/values/value";
import type { RunStore } from "../process";
import type { Alias } from "./aliases";
import { invoke } from "./builtins";
import type { Deployment } from "./deployment";
import { PROVIDER_TYPE, type Resource, urnOf } from "./resource";

type Struct = NonNullable<ReturnType<InvokeResponse["getReturn"]>>;
type Callback<T> = (error: unknown, response?: T) => void;

/** The SDK's own copy, since it is no dependency of ours. */
const { Struct }: { Struct: { fromJavaScript(values: ValueMap): Struct } } = createRequire(
  require.resolve("@pulumi/pulumi"),
)("google-protobuf/google/protobuf/struct_pb");

/** The gRPC status. */
const UNIMPLEMENTED = 12;
const FEATURES = ["secrets", "aliasSpecs"];
const LEVELS = { [LogSeverity.INFO]: "info", [LogSeverity.WARNING]: "warning", [LogSeverity.ERROR]: "error" } as const;

const valuesOf = (struct: Struct | undefined): ValueMap => (struct?.toJavaScript() ?? {}) as ValueMap;

/** The two services that the engine offers a program, as the SDK's gRPC clients present them. */
export class Monitor {
  /** The engine and the providers are other processes, which see nothing of the program's runtime. */
  private readonly outside = AsyncLocalStorage.snapshot();

  constructor(private readonly deployment: Deployment) {}

  get runStore(): RunStore {
    return this.deployment.command.store;
  }

  /** Newer SDKs ask this first, and go on to `supportsFeature` if the engine lacks it. */
  getDeploymentInfo(_request: unknown, done: Callback<never>): void {
    done({ code: UNIMPLEMENTED });
  }

  supportsFeature(request: messages.SupportsFeatureRequest, done: Callback<messages.SupportsFeatureResponse>): void {
    done(null, new messages.SupportsFeatureResponse().setHassupport(FEATURES.includes(request.getId())));
  }

  registerResource(request: messages.RegisterResourceRequest, done: Callback<messages.RegisterResourceResponse>): void {
    this.answer(done, async () => {
      const byProperty: Record<string, string[]> = {};
      request.getPropertydependenciesMap().forEach((urns, key) => {
        if (urns.getUrnsList().length > 0) byProperty[key] = urns.getUrnsList();
      });
      const { resource, succeeded } = await this.deployment.register({
        resource: {
          ...(await this.resourceOf(request, request.getCustom(), request.getObject())),
          propertyDependencies: byProperty,
          protect: request.getProtect(),
          retainOnDelete: request.getRetainondelete(),
        },
        aliases: request.getAliasesList().map(aliasOf),
        ignoreChanges: request.getIgnorechangesList(),
        deleteBeforeReplace: request.getDeletebeforereplacedefined() ? request.getDeletebeforereplace() : undefined,
        importId: request.getImportid() || undefined,
      });
      return new messages.RegisterResourceResponse()
        .setUrn(resource.urn)
        .setId(resource.id)
        .setObject(Struct.fromJavaScript(resource.custom ? resource.outputs : {}))
        .setResult(succeeded ? messages.Result.SUCCESS : messages.Result.FAIL);
    });
  }

  readResource(request: messages.ReadResourceRequest, done: Callback<messages.ReadResourceResponse>): void {
    this.answer(done, async () => {
      const given = await this.resourceOf(request, true, request.getProperties());
      const { resource } = await this.deployment.register({
        resource: { ...given, id: request.getId(), external: true },
      });
      return new messages.ReadResourceResponse()
        .setUrn(resource.urn)
        .setProperties(Struct.fromJavaScript(resource.outputs));
    });
  }

  registerResourceOutputs(request: messages.RegisterResourceOutputsRequest, done: Callback<object>): void {
    const resource = this.deployment.applied.get(request.getUrn());
    if (resource) resource.outputs = valuesOf(request.getOutputs());
    done(null, {});
  }

  invoke(request: messages.ResourceInvokeRequest, done: Callback<InvokeResponse>): void {
    this.answer(done, async () => {
      const result = await invoke(this.deployment, request.getTok(), valuesOf(request.getArgs()));
      return new InvokeResponse().setReturn(Struct.fromJavaScript(result));
    });
  }

  log(request: LogRequest, done: Callback<object>): void {
    const { command } = this.deployment;
    const severity = request.getSeverity();
    if (severity !== LogSeverity.DEBUG && !command.isOver())
      command.log(LEVELS[severity], request.getMessage(), request.getUrn() || undefined);
    done(null, {});
  }

  setRootResource(_request: unknown, done: Callback<object>): void {
    done(null, {});
  }

  /** The deletions follow once `runProgram` has returned. */
  signalAndWaitForShutdown(_request: unknown, done: Callback<object>): void {
    done(null, {});
  }

  close(): void {}

  private answer<T>(done: Callback<T>, work: () => Promise<T>): void {
    this.outside(work).then(
      (response) => done(null, response),
      (error: Error) => done(Object.assign(error, { details: error.message })),
    );
  }

  private async resourceOf(
    request: messages.RegisterResourceRequest | messages.ReadResourceRequest,
    custom: boolean,
    inputs: Struct | undefined,
  ): Promise<Resource> {
    const type = request.getType();
    const parent = request.getParent() || undefined;
    const needsProvider = custom && !type.startsWith(PROVIDER_TYPE);
    const [pkg = ""] = type.split(":");
    return {
      urn: urnOf(request.getName(), type, parent),
      type,
      custom,
      id: "",
      inputs: valuesOf(inputs),
      outputs: {},
      parent,
      provider: needsProvider ? request.getProvider() || (await this.deployment.defaultProvider(pkg)) : undefined,
      dependencies: request.getDependenciesList(),
      propertyDependencies: {},
      additionalSecretOutputs: request.getAdditionalsecretoutputsList(),
    };
  }
}

function aliasOf(alias: AliasMessage): Alias {
  const spec = alias.getSpec();
  if (!spec) return alias.getUrn();
  return {
    name: spec.getName() || undefined,
    type: spec.getType() || undefined,
    parent: spec.getNoparent() ? null : spec.getParenturn(),
    project: spec.getProject() || undefined,
    stack: spec.getStack() || undefined,
  };
}
