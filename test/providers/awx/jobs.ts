import { Credential, JobTemplate, Organization, Project } from "../../../providers/awx";
import { create, inventory } from "../../simulators/support";
import { withStack } from "./stack";

export const git = { scmType: "git", scmUrl: "https://git.example/site.git" };

export const typeNamed = (sim, name) => sim.awx.rows("credential_type").find((type) => type.name === name).id;

export const credentialIn = (sim, name, type, more = {}) =>
  create(sim, "credentials/", { name, organization: 1, credential_type: typeNamed(sim, type), ...more });

export const projectIn = (sim, name, more = {}) =>
  create(sim, "projects/", { name, organization: 1, scm_type: "git", scm_url: git.scmUrl, ...more });

/** The stored row of the object that a resource tracks. */
export const rowOf = (sim, type, stack, name = "it") => sim.awx.rows(type).find(({ id }) => `${id}` === stack.id(name));

/** Like `withStack`, on a server with the project "site" and the inventory "prod". Each shorthand declares "it". */
export function withJobs(test, options = {}) {
  return withStack(async (given) => {
    const { sim, stack } = given;
    await inventory(sim);
    await projectIn(sim, "site");
    sim.settle();
    const declarer =
      (resource, defaults) =>
      (args = {}, more = {}) =>
        stack.declare("it", resource, { name: "ours", ...defaults, ...args }, more);
    return test({
      ...given,
      stored: (type) => rowOf(sim, type, stack),
      fails: async (declared) => {
        const { errors, text } = await declared.up({ mayFail: true });
        return errors.length > 0 ? text : "";
      },
      organization: declarer(Organization, {}),
      credential: declarer(Credential, { organization: "Default", credentialType: "Machine" }),
      project: declarer(Project, { organization: "Default", ...git }),
      template: declarer(JobTemplate, { project: "site", playbook: "site.yml", inventory: "prod" }),
    });
  }, options);
}
