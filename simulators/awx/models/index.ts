import type { Kind } from "../store/kinds";
import { credential, credentialType } from "./credential";
import { group } from "./group";
import { host } from "./host";
import { inventory } from "./inventory";
import { jobTemplate } from "./job-template";
import type { Model } from "./model";
import { project } from "./project";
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
  project,
  credential_type: credentialType,
  credential,
  job_template: jobTemplate,
  execution_environment: supporting.executionEnvironment,
};
