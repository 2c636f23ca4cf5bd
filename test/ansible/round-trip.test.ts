// What the real ansible-core reads back from the simulator must equal what it read from the files.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { pythonWith } from "../../engine/pypi";
import { fromAnsible, Inventory, InventoryContent } from "../../providers/awx";
import { TestStack } from "../../testing";
import { withAwx } from "../simulators/support";

const ANSIBLE_CORE = "2.19.15";

const INI = `
lonely.example ansible_port=2200
[web]
web-[01:12].example http_port=8080
jump.example:2222 ansible_user=deploy
[db]
db-[a:c].example weights="[1, 2]" ratio=1.0 flag=True
fe80::1
[empty]
[shop:children]
web
db
empty
[shop:vars]
ansible_group_priority=5
motto=open all hours
[all:vars]
ntp=time.example
`;

const YAML = `
all:
  hosts:
    bare:
  vars:
    mode: 0644
  children:
    edge-routers:
      vars:
        acl: {30: deny all, 10: permit a}
      hosts:
        rtr[1:2]:
          serial: 12345678901234567890
          since: 2024-01-15
          enabled: no
          nothing: ~
          remote_tower_id: 7
          greeting: !unsafe "{{ not a template }}"
          rendered: "{{ inventory_hostname }}-ü"
    web:
      hosts:
        rtr1:
      children:
        edge-routers:
`;

/** What AWX gives a job: a script that prints the server's listing. */
const script = (python, { CONTROLLER_HOST, CONTROLLER_USERNAME, CONTROLLER_PASSWORD }, id) => `#!${python}
import sys, urllib.request
request = urllib.request.Request("${CONTROLLER_HOST}/api/v2/inventories/${id}/script/?hostvars=1")
request.add_header("Authorization", "Basic ${btoa(`${CONTROLLER_USERNAME}:${CONTROLLER_PASSWORD}`)}")
sys.stdout.buffer.write(urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request).read())
`;

/** Python compares two listings, since it reads their numbers exactly. The order of a group's members is the server's. */
const CANONICAL = `
import json, sys
listing = json.loads(sys.argv[1])
for group in listing.values():
    for key in ("hosts", "children"):
        group.get(key, []).sort()
listing["all"].pop("children")
print(json.dumps(listing, sort_keys=True, indent=1))
`;

describe("awx.fromAnsible with the real ansible-core", function () {
  this.timeout(600_000);
  let python = "";
  let folder = "";
  const write = (path, text, mode) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text, { mode });
  };
  const run = async (...args) => {
    const env = { HOME: folder, PATH: process.env.PATH, LC_ALL: "C.UTF-8", ANSIBLE_INVENTORY_UNPARSED_FAILED: "true" };
    return (await promisify(execFile)(python, args, { cwd: folder, env })).stdout;
  };
  const list = (source, ...more) => run("-m", "ansible", "inventory", "-i", source, "--list", ...more);

  before(async () => {
    python = await pythonWith("ansible-core", ANSIBLE_CORE);
    folder = mkdtempSync(join(tmpdir(), "steady-ansible-"));
    write("password", "a password for this test");
    const vaulted = await run(
      "-m",
      "ansible",
      "vault",
      "encrypt_string",
      "--vault-password-file",
      "password",
      "--name",
      "token",
      "hush",
    );
    for (const [name, file, text] of [
      ["ini", "hosts", INI],
      ["yaml", "hosts.yml", YAML],
    ]) {
      write(`${name}/${file}`, text);
      write(`${name}/group_vars/web/main.yml`, `tls: on\nlimits: {soft: 1.50}\n${vaulted}`);
      write(`${name}/group_vars/all.yml`, "domain: example\n");
    }
    write("ini/host_vars/web-03.example.yml", "note: |\n  two\n  lines\n");
    write("yaml/group_vars/ungrouped.yml", "stray: true\n");
  });
  after(() => rmSync(folder, { recursive: true, force: true }));

  for (const source of ["ini", "yaml"]) {
    it(
      `reads back from the server what it read from ${source} files`,
      withAwx(async (sim) => {
        const exported = await list(source, "--export");
        assert.doesNotMatch(exported, /hush/);
        const { variables, hosts, groups } = fromAnsible(exported);
        const stack = new TestStack(sim).program(() => {
          const { id } = new Inventory("shop", { name: "shop", organization: "Default", variables });
          new InventoryContent("shop", { inventory: id, hosts, groups });
        });
        await stack.up();
        await stack.assertSettled();
        write("from-awx.py", script(python, sim.env, 1), 0o700);
        const canonical = (listing) => run("-c", CANONICAL, listing);
        assert.equal(await canonical(await list("from-awx.py", "--export")), await canonical(exported));
        // Each host's variables, once those of its groups are merged in.
        assert.equal(await canonical(await list("from-awx.py")), await canonical(await list(source)));
        const debug = [
          "-m",
          "debug",
          "-a",
          JSON.stringify({ msg: "{{ token }} {{ greeting | default('') }}" }),
          "--vault-password-file",
          "password",
        ];
        const shown = await run("-m", "ansible", "adhoc", "-i", "from-awx.py", "-c", "local", "web[0]", ...debug);
        assert.match(shown, source === "ini" ? /"hush "/ : /"hush \{\{ not a template \}\}"/);
      }),
    );
  }
});
