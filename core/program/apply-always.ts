import type * as pulumi from "@pulumi/pulumi";

/** `apply`, but also for a value that is unknown in whole or in part. The SDK's own lifted properties work so. */
export function applyAlways<T>(
  output: pulumi.Output<unknown>,
  use: (value: unknown) => T | Promise<T>,
): pulumi.Output<T> {
  return (output as unknown as { apply(use: unknown, withUnknowns: true): pulumi.Output<T> }).apply(use, true);
}
