import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { startAwx } from "../../simulators/awx";
import { create, inventory, names, read, until } from "../simulators/support";
import { idOf, opsOf, scenarios, urnOf, writesDuring } from "../support/scenario";

const scenario = scenarios(startAwx);
const web = (name = "web", args = "", opts = "") =>
  `const inventory = new awx.Inventory("${name}", { name: "web", organization: "Default", ${args} }, { ${opts} });`;
const providerFor = (name, { env }) =>
  `const ${name} = new awx.Provider("${name}", { host: "${env.CONTROLLER_HOST}", username: "admin", password: "${env.CONTROLLER_PASSWORD}" });`;

describe("programs that change shape, under the real CLI", () => {
  scenario("prints a --replace that works beside a rename, and for that resource alone @both", async (stack, sim) => {
    const hosts = (name, options = "") => `${web()}
      new awx.Host("${name}", { name: "web-1", inventory: inventory.name }, { ${options} });
      new awx.Inventory("it's", { name: "other", organization: "Default" });`;
    await stack.program(hosts("host"));
    await stack.ok.up();
    await sim.call("PATCH", `hosts/${idOf(stack, "host")}/`, { enabled: false });
    await stack.fails.up(/--replace urn:pulumi:\S+::host`/, "--replace", urnOf(stack, "web"));
    const other = idOf(stack, "it's");

    await stack.program(hosts("it's", `aliases: [{ name: "host" }]`));
    const { output } = await stack.fails.up(/--replace/);
    const word = /`pulumi up --replace (.*)`/.exec(output)[1];
    await stack.ok.up("--replace", execFileSync("sh", ["-c", `printf %s ${word}`], { encoding: "utf8" }));
    assert.deepEqual(
      sim.awx.rows("host").map(({ inventory, enabled }) => [String(inventory), enabled]),
      [[idOf(stack, "web"), true]],
    );
    assert.equal(String(sim.awx.rows("inventory").find(({ name }) => name === "other").id), other);
  });

  scenario("keeps an object that a get reads, also from another provider's process @both", async (stack, sim) => {
    await stack.program(web());
    await stack.ok.up();
    await stack.program(`${providerFor("other", sim)} awx.Inventory.get("seen", 1, {}, { provider: other });`);
    assert.match((await stack.ok.up()).output, /stays on the server, because "seen" reads it/);
    await stack.ok.destroy();
    assert.deepEqual(await names(sim, "inventories/"), ["web"]);
  });

  scenario("destroys what the stack manages, though a get of it runs too", async (stack, sim) => {
    await stack.program(`${web()} awx.Inventory.get("seen", inventory.id);`);
    await stack.ok.up();
    await stack.ok.destroy("--run-program");
    assert.deepEqual(await names(sim, "inventories/"), []);
  });

  scenario("imports an id that the stack tracks on another server", async (stack, sim) => {
    const second = await startAwx();
    try {
      await inventory(second, "far");
      const far = `${providerFor("other", second)}
        new awx.Inventory("far", { name: "far", organization: "Default" }, { provider: other, import: "1" });`;
      await stack.program(web());
      await stack.ok.up();
      await stack.program(web() + far);
      await stack.ok.up();
      await stack.program(far);
      await stack.ok.up();
      assert.deepEqual([await names(sim, "inventories/"), await names(second, "inventories/")], [[], ["far"]]);
    } finally {
      await second.close();
    }
  });

  scenario(
    "refuses to import from a hand-written resource, and takes it over by the advised alias",
    async (stack, sim) => {
      await inventory(sim, "web");
      await stack.program(`
      const provider = { create: async () => ({ id: "1", outs: {} }), delete: async () => require("fs").writeFileSync("deleted", "") };
      new pulumi.dynamic.Resource(provider, "web", {});
      new pulumi.ComponentResource("my:Thing", "web");`);
      await stack.ok.up();
      const kept = `new pulumi.ComponentResource("my:Thing", "web");`;
      await stack.program(web("web", "", `import: "1"`) + kept);
      const { output } = await stack.fails.up(/its own provider would delete/, "--continue-on-error");
      await stack.program(web("web", "", /option \{ (aliases: .*\]) \}/.exec(output)[1]) + kept);
      assert.deepEqual(await writesDuring(sim, () => stack.ok.up()), []);
      assert.equal(stack.state().find(({ type }) => type.endsWith("Inventory")).id, "1");
      assert.doesNotMatch(
        stack
          .deployment()
          .resources.map(({ type }) => type)
          .join(),
        /dynamic:Resource/,
      );
      assert.throws(() => require("node:fs").statSync(`${stack.dir}/deleted`), /ENOENT/);
      await stack.assertSettled();
    },
  );

  scenario("keeps the object of a resource that got a new name and no alias @both", async (stack, sim) => {
    await stack.program(web("old"));
    await stack.ok.up();
    await stack.program(web("new"));
    const { output } = await stack.fails.up(/was not deleted/, "--continue-on-error");
    await stack.program(web("new", "", /option \{ (aliases: .*\]) \}/.exec(output)[1]));
    assert.deepEqual(await writesDuring(sim, () => stack.ok.up()), []);
    assert.deepEqual([idOf(stack, "new"), await names(sim, "inventories/")], ["1", ["web"]]);
  });

  scenario("undoes a forced replacement that was killed after its POST", async (stack, sim) => {
    await stack.program(web());
    await stack.ok.up();
    sim.inject({ method: "POST", path: /inventories\/$/, fault: "hangAfterWrite" });
    const running = stack.start(["up", "--replace", urnOf(stack, "web")]);
    await until(async () => (await names(sim, "inventories/")).length === 2);
    await running.kill();
    await stack.cancel();
    await stack.ok.up();
    assert.deepEqual(
      (await read(sim, "inventories/")).results.map(({ id, name }) => [id, name]),
      [[1, "web"]],
    );
    await stack.assertSettled();
  });

  scenario(
    "refuses a replacement whose deletion would be refused, and takes forceDestroy for it @both",
    async (stack, sim) => {
      await stack.program(web());
      await stack.ok.up();
      await create(sim, "hosts/", { name: "theirs", inventory: 1 });
      const replace = ["--replace", urnOf(stack, "web")];
      await stack.fails.preview(/still holds 1 host/, ...replace);
      assert.deepEqual(await writesDuring(sim, () => stack.fails.up(/not started/, ...replace)), []);
      await stack.program(web("web", "forceDestroy: true"));
      await stack.ok.up(...replace);
      assert.deepEqual(
        (await read(sim, "inventories/")).results.map(({ id, name }) => [id, name]),
        [[2, "web"]],
      );
    },
  );

  scenario("takes dependents that name a replaced parent along", async (stack, sim) => {
    await stack.program(`${web()}
      const group = new awx.Group("all", { name: "servers", inventory: inventory.name });
      new awx.Host("one", { name: "one", inventory: inventory.name, groups: [group.name] });`);
    await stack.ok.up();
    const members = async () => {
      const { results } = await read(sim, `inventories/${idOf(stack, "web")}/groups/`);
      return [results.map(({ name }) => name), await names(sim, `groups/${idOf(stack, "all")}/hosts/`)];
    };
    const planned = opsOf(await stack.ok.preview("--replace", urnOf(stack, "all")));
    assert.ok(planned.includes("update one"), planned.join());
    for (const name of ["all", "web"]) {
      await stack.ok.up("--replace", urnOf(stack, name));
      assert.deepEqual(await members(), [["servers"], ["one"]]);
    }
    assert.deepEqual([await names(sim, "inventories/"), await names(sim, "hosts/")], [["web"], ["one"]]);
    await stack.assertSettled();
  });

  const TRANSFORMS = {
    transformations: "transformations: [({ props, opts }) => ({ props: withPassword(props), opts })]",
    transforms: "transforms: [({ props, opts }) => ({ props: withPassword(props), opts })]",
  };
  for (const [api, option] of Object.entries(TRANSFORMS)) {
    scenario(`keeps a secret that ${api} add out of the state and the output`, async (stack, sim) => {
      await stack.program(`
        const withPassword = (props) => ({ ...props, variables: { ...props.variables, password: pulumi.secret("first-hush") } });
        ${web("web", `variables: { user: "shop" }`, option)}`);
      await stack.ok.up();
      await sim.call("PATCH", "inventories/1/", {
        variables: JSON.stringify({ user: "root", password: "second-hush" }),
      });
      const { output } = await stack.ok.up("--refresh", "--diff");
      assert.match(output, /variables.user: live "root", declared "shop"/);
      assert.doesNotMatch(output + stack.stateText(), /-hush/);
      assert.deepEqual(await read(sim, "inventories/1/variable_data/"), { user: "shop", password: "first-hush" });
      await stack.assertSettled();
    });
  }

  scenario("carries keys that Pulumi cannot, or refuses them by name", async (stack, sim) => {
    await stack.program(web("web", `variables: { toString: 1, a: { valueOf: 2, constructor: 3 } }`));
    await stack.ok.up();
    await stack.assertSettled();
    const odd = `{"toString": 1, "a": {"valueOf": 2, "constructor": 3, "__proto__": 4, "4dabf18193072939515e22adb298388d": "\\ud800"}}`;
    await sim.call("PATCH", "inventories/1/", { variables: odd });
    await stack.ok.refresh();
    assert.match((await stack.ok.up()).output, /a.__proto__: live 4/);
    assert.deepEqual(Object.keys((await read(sim, "inventories/1/variable_data/")).a).sort(), [
      "constructor",
      "valueOf",
    ]);
    await stack.program(web("web", `description: "\\ud800"`));
    await stack.fails.preview(/description: holds half of a surrogate pair/);
  });
});
