import { defineProvider } from "../../kit";
import { Deployment as DeploymentClass } from "./deployment/definition";
import { vraSystem } from "./system";

/** A deployment of a catalog item, a blueprint or inline content. */
export const Deployment = DeploymentClass;
export type Deployment = InstanceType<typeof Deployment>;
export type DeploymentArgs = ConstructorParameters<typeof Deployment>[1];

/** A server and a login, for resources that should not use the stack's `vra:` config. */
export const Provider = defineProvider(vraSystem);
export type Provider = InstanceType<typeof Provider>;
export type ProviderArgs = NonNullable<ConstructorParameters<typeof Provider>[1]>;
