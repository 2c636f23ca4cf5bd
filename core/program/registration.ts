import * as pulumi from "@pulumi/pulumi";
import type { Definition } from "../lifecycle/definition";
import { loaderFor, typeTokenFor } from "../lifecycle/loader";
import { META, type Request } from "../lifecycle/request";
import { ownPath } from "../schema/field";
import { formatPath, type Path, parsePath } from "../values/path";
import { prepareArgs } from "./prepare";
import { type Tracking, tracking } from "./tracked";

/** What a registration needs to know of the run. */
export interface Run {
  readonly preview: boolean;
  urn(name: string, type: string, parent: pulumi.Resource | undefined): Promise<string>;
  tracking(urn: string, type: string, imports: boolean): Promise<Tracking>;
}

export function currentRun(): Run {
  return {
    preview: pulumi.runtime.isDryRun(),
    urn: (name, type, parent) =>
      parent
        ? new Promise((resolve) => pulumi.createUrn(name, type, parent).apply(resolve))
        : Promise.resolve(`urn:pulumi:${pulumi.getStack()}::${pulumi.getProject()}::${type}::${name}`),
    tracking,
  };
}

export interface Registration {
  readonly type: string;
  readonly props: Record<string, unknown>;
  readonly opts: pulumi.CustomResourceOptions;
}

/** The arguments for `CustomResource`, with the options that the dynamic host drops moved into a request to `check`. */
export function register(
  definition: Definition,
  name: string,
  args: object,
  options: pulumi.CustomResourceOptions,
  run: Run,
): Registration {
  const { root, fields, outputs, token } = definition;
  const type = typeTokenFor(token);
  // A bare `*` would take in our own inputs too.
  const paths = (texts: readonly string[] = []): Path[] =>
    texts.flatMap((text) => {
      const path = parsePath(text);
      if (path[0] !== "*") return [ownPath(root, path)];
      const declared = Object.keys(fields).filter((field) => fields[field]?.options.role !== "local");
      return declared.map((field) => [field, ...path.slice(1)]);
    });
  const { import: importId, replaceOnChanges, ...opts } = options;
  const ignoreChanges = paths(opts.ignoreChanges);
  const { props, findings } = prepareArgs(root, args);

  const request = async (): Promise<string> => {
    const urn = await run.urn(name, type, opts.parent);
    const external = opts.id !== undefined;
    const imports = importId !== undefined;
    const known = external || run.preview ? {} : await run.tracking(urn, type, imports);
    const { secrets, unsendable } = await findings;
    return JSON.stringify({
      ...known,
      urn,
      external,
      unsendable,
      ignoreChanges,
      preview: run.preview,
      importId: imports ? String(importId) : undefined,
      secrets: [...secrets, ...paths(opts.additionalSecretOutputs)],
      replaceOnChanges: paths(replaceOnChanges),
      timeouts: opts.customTimeouts,
      deleteBeforeReplace: opts.deleteBeforeReplace,
    } satisfies Request);
  };

  const everyOutput = Object.fromEntries(
    [...Object.keys(fields), ...Object.keys(outputs)].map((key) => [key, undefined]),
  );
  return {
    type,
    props: { ...everyOutput, ...props, __provider: loaderFor(token), [META]: request() },
    opts: { ...opts, ignoreChanges: ignoreChanges.map(formatPath) },
  };
}
