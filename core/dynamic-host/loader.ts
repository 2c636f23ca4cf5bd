// The text of `__provider`. Users' state holds it, so the module and function that it names can never change.
import { createRequire } from "node:module";
import { lazy } from "../lazy";
import type { ValueMap } from "../values/value";

/** Resolving from the working directory finds the installed release, and the package itself inside its own checkout. */
const FROM_PROJECT = 'require("module").createRequire(process.cwd()+"/")("pulumi-steady/host")';

/**
 * Tries the project, and then what it depends on, breadth first. It names no library, so the state outlives a renamed one.
 * It is text and not a function, so that no compiler changes it.
 */
const FROM_DEPENDENCIES = `(() => {
  const fs = require("fs"), host = "pulumi-steady/host", seen = new Set([process.cwd()]);
  const attempt = (work) => { try { return work() } catch {} };
  for (const folder of seen) {
    const from = require("module").createRequire(folder + "/"), roots = from.resolve.paths(host);
    if (attempt(() => from.resolve(host))) return from(host);
    const manifest = roots.map((root) => attempt(() => from(require("path").join(root, "../package.json")))).find(Boolean);
    for (const name in { ...manifest?.dependencies, ...manifest?.devDependencies }) {
      const root = roots.find((root) => fs.existsSync(root + "/" + name));
      if (root) seen.add(fs.realpathSync(root + "/" + name))
    }
  }
  throw Error("Cannot find pulumi-steady from " + process.cwd() + " or its dependencies. Install pulumi-steady in that project.")
})()`.replace(/\n */g, "");

/** State holds the text twice for each resource, so only a project that needs the long one gets it. */
const wayToHost = lazy((): string => {
  try {
    createRequire(`${process.cwd()}/`).resolve("pulumi-steady/host");
    return FROM_PROJECT;
  } catch {
    return FROM_DEPENDENCIES;
  }
});

export function loaderFor(token: string): string {
  return `exports.handler=()=>${wayToHost()}.provider("${token}")`;
}

export function typeTokenFor(token: string): string {
  return `pulumi-nodejs:dynamic/${token}`;
}

/** The token of the class that wrote these inputs or outputs. Nothing if it is not one of this library's or its kit's. */
export function tokenIn({ __provider: loader }: ValueMap): string | undefined {
  if (typeof loader !== "string") return undefined;
  return /^exports\.handler=\(\)=>.*"pulumi-steady\/host".*\)\.provider\("([^"]+)"\)$/.exec(loader)?.[1];
}
