import { readFileSync, writeFileSync } from "node:fs";
import { isUserResource, nameOf } from "./events";

/** A resource as the file backend stores it. A secret is an object that holds its `ciphertext`. */
export interface StoredResource {
  urn: string;
  type: string;
  id?: string;
  inputs: Record<string, unknown>;
  outputs: Record<string, unknown>;
  initErrors?: string[];
  [other: string]: unknown;
}

/** All that a stack's state holds, the stack's own resource and providers included. */
export interface Deployment {
  resources: StoredResource[];
  pending_operations?: { type: string; resource: StoredResource }[];
}

interface StateFile {
  checkpoint: { latest?: Partial<Deployment> };
}

const readStateFile = (file: string): StateFile => JSON.parse(readFileSync(file, "utf8"));

/** Reads a file backend's state directly, which spares the start of a CLI. */
export function readDeployment(file: string): Deployment {
  return { resources: [], ...readStateFile(file).checkpoint.latest };
}

/** The program's resources in a state file, each with its name. */
export function readResources(file: string): (StoredResource & { name: string })[] {
  return readDeployment(file)
    .resources.filter((resource) => isUserResource(resource.type))
    .map((resource) => ({ ...resource, name: nameOf(resource.urn) }));
}

/** Rewrites a state file after `edit` has changed the deployment in place. */
export function editDeployment(file: string, edit: (deployment: Deployment) => void): void {
  const state = readStateFile(file);
  const deployment = { resources: [], ...state.checkpoint.latest };
  edit(deployment);
  state.checkpoint.latest = deployment;
  writeFileSync(file, JSON.stringify(state, null, 4));
}
