import * as pulumi from "@pulumi/pulumi";

const sdk = pulumi.Resource as unknown as { stackTrace?: (skip: number) => unknown[] };

/**
 * The SDK stores the program's whole call stack with each resource, which is a quarter of its state. It then captures
 * four more stacks for each output, to debug its own promises, which is most of a preview's time.
 * Until the returned function is called, it stores only the line that declares the resource, and captures no more.
 */
export function keepCallSiteOnly(): () => void {
  const { stackTrace } = sdk;
  const { stackTraceLimit } = Error;
  if (!stackTrace) return () => undefined;
  sdk.stackTrace = (skip) => {
    const site = stackTrace(skip + 1).slice(0, 1);
    // The user's transformations have run by now, so no error of theirs loses its stack.
    Error.stackTraceLimit = 0;
    return site;
  };
  return () => {
    sdk.stackTrace = stackTrace;
    Error.stackTraceLimit = stackTraceLimit;
  };
}
