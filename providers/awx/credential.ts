import { type ChangeContext, computed, type Effect, integer, SteadyError } from "../../kit";
import type { AwxClient } from "./client";
import { organizationId } from "./fields";
import { awxName, awxOptionalReference, awxReference, awxText } from "./kinds";
import { awxResource } from "./resource";
import { credentialInputs, secretInputs } from "./storage/inputs";

/** AWX never changes or adds a vault id. */
const ofInput = ({ path, from = "", to = "" }: ChangeContext): Effect =>
  path[1] === "vault_id" && from !== to ? "replace" : "update";

const fields = {
  name: awxName({ required: true, doc: "Unique among the organization's credentials of its type." }),
  description: awxText({ doc: "Free text." }),
  organization: awxOptionalReference("organizations", {
    aliases: ["organizationId"],
    doc: "The owner. A new credential needs this, `user` or `team`. Changing it moves the credential.",
  }),
  user: integer({ role: "createOnly", min: 1, doc: "The id of a user who owns it, in place of an organization." }),
  team: integer({ role: "createOnly", min: 1, doc: "The id of a team that owns it, in place of an organization." }),
  credentialType: awxReference("credential_types", {
    required: true,
    aliases: ["credentialTypeId"],
    onChange: "replace",
    doc: "Such as `Machine`, `Source Control` or `Vault`.",
  }),
  inputs: credentialInputs({
    onChange: ofInput,
    doc: "The type's inputs under AWX's own keys, such as `username` and `ssh_key_data`. Those that the type calls secret are secrets, even if given in clear.",
  }),
};

/** What loses the credential without a sign when it is deleted, in words. */
async function usersOf(client: AwxClient, id: string): Promise<string[]> {
  const counts = {
    "job templates": await client.count("job_templates/", { credentials: id }),
    projects: await client.count("projects/", { credential: id }),
  };
  return Object.entries(counts).flatMap(([what, count]) => (count > 0 ? `${count} of the ${what}` : []));
}

export const Credential = awxResource({
  name: "Credential",
  doc: "A login, a key or a token that jobs and syncs use.",
  collection: "credentials",
  noun: "credential",
  within: ["organization", "credentialType"],
  fields,
  outputs: {
    organizationId,
    credentialTypeId: computed<string>({ stable: ["credentialType"], doc: "The type's id." }),
  },
  rules: [
    {
      on: ["organization", "user", "team"],
      problem: ({ organization, user, team }) =>
        [organization, user, team].filter(Boolean).length > 1 && "give only one of organization, user and team",
    },
  ],
  asksForSecrets: true,
  calls: (usual) => ({
    secretsIn: secretInputs,
    async create(context) {
      // AWX would make a second one, so an interrupted run would leave a duplicate.
      if (!context.args.organization && (await usual.find?.(context)))
        throw new SteadyError("A credential of this name and type exists without an organization.");
      return usual.create(context);
    },
    async delete(context) {
      const users = context.successor ? [] : await usersOf(context.client, context.id);
      await usual.delete(context);
      if (users.length > 0) context.warn(`${users.join(" and ")} still used this credential, and now lack it.`);
    },
  }),
});
export type Credential = InstanceType<typeof Credential>;
export type CredentialArgs = ConstructorParameters<typeof Credential>[1];
