import type { Kind } from "../store/kinds";
import { group } from "./group";
import { host } from "./host";
import { inventory } from "./inventory";
import type { Model } from "./model";
import { source } from "./source";
import * as supporting from "./supporting";

export const MODELS: Readonly<Record<Kind, Model>> = {
  inventory,
  host,
  group,
  inventory_source: source,
  organization: supporting.organization,
  instance_group: supporting.instanceGroup,
  label: supporting.label,
  project: supporting.project,
  credential_type: supporting.credentialType,
  credential: supporting.credential,
  execution_environment: supporting.executionEnvironment,
};
