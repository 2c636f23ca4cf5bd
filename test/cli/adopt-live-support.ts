import { ModuleKind, transpile } from "typescript";

export const compiled = (program) => transpile(program, { module: ModuleKind.CommonJS });

export const many = (count, make) => Array.from({ length: count }, (_, n) => make(n));

const organization = "Northwind";

/** A seed of 200 objects of every class in one organization, and a few in another. */
export const MIXED_AWX = {
  instanceGroups: ["edge"],
  organizations: [{ name: organization, description: "Shops", galaxyCredentials: ["hub"], instanceGroups: ["edge"] }],
  credentials: [
    {
      name: "hub",
      organization,
      credentialType: "Ansible Galaxy/Automation Hub API Token",
      inputs: { url: "https://hub.example/" },
    },
    { name: "git", organization, credentialType: "Source Control", inputs: { username: "git" } },
    ...many(8, (n) => ({
      name: `ssh-${n}`,
      organization,
      credentialType: "Machine",
      inputs: { username: "ops", password: "s3cr3t-one" },
    })),
  ],
  projects: many(5, (n) => ({
    name: `site-${n}`,
    organization,
    scmType: "git",
    scmUrl: `https://git.example/${n}.git`,
    credential: "git",
  })),
  inventories: [
    "theirs",
    ...many(3, (n) => ({
      name: `zone-${n}`,
      organization,
      variables: `---\n# by hand\nntp: 010\nratio: 1.0`,
      labels: ["prod"],
    })),
    { name: "smart", organization, kind: "smart", hostFilter: "name__icontains=web" },
    {
      name: "built",
      organization,
      kind: "constructed",
      sourceVars: { plugin: "constructed" },
      inputInventories: ["zone-1", "zone-0"],
    },
  ],
  groups: many(15, (n) => ({
    name: `tier-${n % 5}`,
    inventory: `zone-${n % 3}`,
    children: n % 5 === 0 ? ["tier-1"] : [],
  })),
  hosts: [
    { name: "stranger", inventory: "theirs" },
    ...many(151, (n) => ({
      name: `web-${Math.floor(n / 3)}`,
      inventory: `zone-${n % 3}`,
      enabled: n !== 0,
      groups: [`tier-${n % 5}`],
      variables: {
        ansible_host: `192.0.2.${n}`,
        empty: {},
        ...(n === 0 && { ansible_password: "s3cr3t-two", note: "is s3cr3t-two" }),
      },
    })),
  ],
  inventorySources: many(3, (n) => ({
    name: "files",
    inventory: `zone-${n}`,
    source: "scm",
    sourceProject: "site-0",
    sourcePath: "hosts",
  })),
  jobTemplates: many(10, (n) => ({
    name: `deploy-${n}`,
    project: `site-${n % 5}`,
    playbook: "site.yml",
    inventory: "zone-0",
    credentials: [`ssh-${n % 8}`],
    labels: ["nightly"],
    extraVars: "release: '1.10'\n",
    hostConfigKey: n === 0 ? "s3cr3t-three" : "",
  })),
};
