// The credential types that AWX comes with, in the order of their ids.
import type { Values } from "./store/table";

export interface InputField {
  id: string;
  type?: "string" | "boolean";
  secret?: boolean;
  ask_at_runtime?: boolean;
}

/** A key that ends in `!` is secret, in `!?` may also be asked for at launch, and in `=` is a boolean. */
const TYPES: readonly (readonly [name: string, kind: string, namespace: string, keys: string])[] = [
  [
    "Machine",
    "ssh",
    "ssh",
    "username password!? ssh_key_data! ssh_public_key_data! ssh_key_unlock!? become_method become_username become_password!?",
  ],
  ["Source Control", "scm", "scm", "username password! ssh_key_data! ssh_key_unlock!"],
  ["Vault", "vault", "vault", "vault_password!? vault_id"],
  ["Network", "net", "net", "username password! ssh_key_data! ssh_key_unlock! authorize= authorize_password!"],
  ["Amazon Web Services", "cloud", "aws", "username password! security_token!"],
  ["OpenStack", "cloud", "openstack", "username password! host project project_domain_name domain region verify_ssl="],
  ["VMware vCenter", "cloud", "vmware", "host username password!"],
  ["Red Hat Satellite 6", "cloud", "satellite6", "host username password!"],
  ["Google Compute Engine", "cloud", "gce", "username project ssh_key_data!"],
  [
    "Microsoft Azure Resource Manager",
    "cloud",
    "azure_rm",
    "subscription username password! client secret! tenant cloud_environment",
  ],
  ["GitHub Personal Access Token", "token", "github_token", "token!"],
  ["GitLab Personal Access Token", "token", "gitlab_token", "token!"],
  ["Bitbucket Data Center HTTP Access Token", "token", "bitbucket_dc_token", "token!"],
  ["Insights", "insights", "insights", "username password!"],
  ["Red Hat Virtualization", "cloud", "rhv", "host username password! ca_file"],
  ["Red Hat Ansible Automation Platform", "cloud", "controller", "host username password! oauth_token! verify_ssl="],
  [
    "OpenShift or Kubernetes API Bearer Token",
    "kubernetes",
    "kubernetes_bearer_token",
    "host bearer_token! verify_ssl= ssl_ca_cert!",
  ],
  ["Container Registry", "registry", "registry", "host username password! verify_ssl="],
  ["Ansible Galaxy/Automation Hub API Token", "galaxy", "galaxy_api_token", "url auth_url token!"],
  ["GPG Public Key", "cryptography", "gpg_public_key", "gpg_public_key!"],
  ["Terraform backend configuration", "cloud", "terraform", "configuration! gce_credentials!"],
];

const fieldOf = (key: string): InputField => ({
  id: key.replace(/\W/g, ""),
  type: key.endsWith("=") ? "boolean" : "string",
  ...(key.includes("!") && { secret: true }),
  ...(key.includes("?") && { ask_at_runtime: true }),
});

export const BUILT_IN_CREDENTIAL_TYPES: readonly Values[] = TYPES.map(([name, kind, namespace, keys]) => ({
  name,
  kind,
  namespace,
  managed: true,
  inputs: { fields: keys.split(" ").map(fieldOf) },
}));
