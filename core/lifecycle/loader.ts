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
