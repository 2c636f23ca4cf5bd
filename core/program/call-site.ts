import * as pulumi from "@pulumi/pulumi";

const sdk = pulumi.Resource as unknown as { stackTrace?: (skip: number) => unknown[] };

/**
 * The SDK stores the program's whole call stack with each resource, which is a quarter of its state. Until the
 * returned function is called, it stores only the line that declares the resource.
 */
export function keepCallSiteOnly(): () => void {
  const { stackTrace } = sdk;
  if (!stackTrace) return () => undefined;
  sdk.stackTrace = (skip) => stackTrace(skip + 1).slice(0, 1);
  return () => {
    sdk.stackTrace = stackTrace;
  };
}
