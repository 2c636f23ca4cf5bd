import type { ValueMap } from "../values/value";

/**
 * The text of `__provider`. Users' state holds it, so the module and function that it names can never change.
 * Resolving from the working directory finds the installed release, and the package itself inside its own checkout.
 */
export function loaderFor(token: string): string {
  return `exports.handler=()=>require("module").createRequire(process.cwd()+"/")("pulumi-steady/host").provider("${token}")`;
}

export function typeTokenFor(token: string): string {
  return `pulumi-nodejs:dynamic/${token}`;
}

/** The token of the class that wrote these inputs or outputs. Nothing if it is not one of this library's or its kit's. */
export function tokenIn({ __provider: loader }: ValueMap): string | undefined {
  const token = typeof loader === "string" ? /\.provider\("([^"]+)"\)$/.exec(loader)?.[1] : undefined;
  return token !== undefined && loader === loaderFor(token) ? token : undefined;
}
