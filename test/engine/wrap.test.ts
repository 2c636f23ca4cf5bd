import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { startServer } from "../../examples/wrap/server";
import { copyExample, exampleFile } from "../../quickstart/example";
import { until } from "../simulators/support";
import { assertNoTrace, opsOf, rowOf } from "../support/scenario";
import { createStack, ENGINE_TIMEOUT } from "../support/stack";

const listing = (file) => JSON.stringify({ "pulumi-steady": { definitions: [file] } });

/** A class instance over a JSON file, with no diff and no update. It reads config in all three ways. */
const PROVIDER = `
const pulumi = require("@pulumi/pulumi");
const config = new pulumi.Config();
const region = config.require("region");
const pepper = config.requireSecret("pepper");
class Keys {
  async configure(request) { this.file = request.config.require("file"); }
  edit(token, change) {
    const fs = require("fs");
    const store = JSON.parse(fs.readFileSync(this.file, "utf8"));
    if (token !== store.token) throw new Error("401: " + token + " is refused");
    const result = change(store);
    fs.writeFileSync(this.file, JSON.stringify(store));
    return result;
  }
  async create(inputs) {
    return this.edit(inputs.token, (store) => {
      const id = "k" + store.writes.push("create");
      store.keys[id] = { label: inputs.label, region, pepper: pepper.get(), owner: "the-servers-own" };
      return { id, outs: { ...inputs, link: "/keys/" + id, material: "shown-once-" + id } };
    });
  }
  async read(id, props) {
    const found = this.edit(props.token, (store) => store.keys[id]);
    return found && { id, props: { label: found.label, owner: found.owner } };
  }
  async delete(id, props) {
    this.edit(props.token, (store) => store.writes.push("delete " + props.material) && delete store.keys[id]);
  }
}
exports.provider = new Keys();`;

const WRAPPED = `
exports.Key = require("pulumi-steady/kit").wrapProvider({
  name: "vault:Key", provider: require("./provider").provider, formerType: "pulumi-nodejs:dynamic:Resource",
});`;

/** A file for each name, with no read. Its ids repeat, and its diff replaces on everything. */
const FILES = `
const { suffix } = new (require("@pulumi/pulumi").Config)().requireObject("files");
const log = (line) => require("fs").appendFileSync("calls.log", line + "\\n");
exports.provider = {
  check: async (olds, news) => ({ inputs: { mode: 420, ...news } }),
  diff: async (id, olds, news) => {
    const replaces = ["name", "text"].filter((key) => olds[key] !== news[key]);
    return { changes: replaces.length > 0, replaces, deleteBeforeReplace: true };
  },
  create: async (inputs) => {
    log("create " + inputs.name + " " + inputs.text + " " + inputs.mode);
    return { id: inputs.name, outs: { ...inputs, path: inputs.name + suffix } };
  },
  delete: async (id, props) => log("delete " + props.path),
};`;

/** Its first creation never returns. */
const STALLING = `
const fs = require("fs");
exports.provider = {
  async create({ name }) {
    const isFirst = !fs.existsSync("calls.log");
    fs.appendFileSync("calls.log", name + "\\n");
    if (isFirst) await new Promise((resolve) => setTimeout(resolve, 60000));
    return { id: name, outs: { name } };
  },
};`;

describe("a wrapped provider", function () {
  this.timeout(ENGINE_TIMEOUT * 2);

  it("ends the perpetual diff of examples/wrap with no write, and still shows drift", async () => {
    const { env, records, writes, close } = await startServer();
    const stack = await createStack({ env, project: exampleFile("wrap", "Pulumi.yaml") });
    try {
      copyExample("wrap", stack);
      stack.write("package.json", listing("./after.ts"));
      assert.ok(exampleFile("wrap", "after.ts").trimEnd().split("\n").length < 10);
      await stack.ok.up();
      assert.deepEqual(opsOf(await stack.ok.up()), ["update www"]);

      stack.write("index.ts", exampleFile("wrap", "index.ts").replace("./before", "./after"));
      assert.match(rowOf(await stack.ok.preview(), "www"), /Nothing is written/);
      assert.deepEqual(opsOf(await stack.ok.up()), ["update www"]);
      await stack.assertSettled(...stack.policyPack());
      assert.deepEqual([writes, await stack.outputs()], [["POST", "PUT"], { serial: 2 }]);

      const [record] = records.values();
      record.host = "mail.example.com.";
      assert.match(rowOf(await stack.ok.up("--refresh"), "www"), /host: live "mail.example.com.", declared "WWW/);
      assert.equal(records.get(record.id).host, "www.example.com.");
      await stack.ok.destroy();
      assert.equal(records.size, 0);
    } finally {
      await stack.dispose();
      close();
    }
  });

  it("takes over a class instance that reads config, keeps its secrets, and follows a rotated credential", async () => {
    const stack = await createStack({ config: { region: "north", file: "store.json" } });
    const store = () => JSON.parse(readFileSync(join(stack.dir, "store.json"), "utf8"));
    const accept = (token, rest = store()) => stack.write("store.json", JSON.stringify({ ...rest, token }));
    const declare = (args) =>
      stack.program(`const key = new (require("./wrapped").Key)("ci", ${JSON.stringify(args)});
        exports.link = key.link; exports.material = key.material;`);
    const assertHidden = ({ output }) =>
      assert.doesNotMatch(output + stack.stateText(), /-token-|shown-once|servers-own/);
    try {
      await stack.setConfig("pepper", "kept-in-config", { secret: true });
      accept("first-token-1", { keys: {}, writes: [] });
      stack.write("provider.js", PROVIDER);
      stack.write("wrapped.js", WRAPPED);
      stack.write("package.json", listing("./wrapped.js"));
      await stack.program(`new pulumi.dynamic.Resource(require("./provider").provider, "ci",
        { label: "a", token: pulumi.secret("first-token-1") }, { additionalSecretOutputs: ["material"] });`);
      await stack.ok.up();

      await declare({ label: "a", token: "first-token-1" });
      assertHidden(await stack.ok.up("--diff"));
      assert.deepEqual([store().writes, (await stack.outputs()).link], [["create"], "/keys/k1"]);

      accept("second-token-2");
      const refused = await stack.fails.refresh(/401: \[secret\] is refused/);
      assertNoTrace(refused);
      await declare({ label: "a", token: "second-token-2" });
      assertHidden(await stack.ok.up("--diff"));

      await declare({ label: "b", token: "second-token-2", allowReplace: true });
      assertHidden(await stack.ok.up("--refresh", "--diff"));
      assert.deepEqual(store().writes, ["create", "create", "delete shown-once-k1"]);
      assert.deepEqual(store().keys, {
        k2: { label: "b", region: "north", pepper: "kept-in-config", owner: "the-servers-own" },
      });

      stack.write("wrapped.js", `require("@pulumi/pulumi").getStack();${WRAPPED}`);
      await stack.fails.destroy(/vault:Key cannot be used: a listed module calls pulumi\.getStack\(\)/);
      stack.write("wrapped.js", WRAPPED);
      await stack.ok.destroy();
      assert.deepEqual(store().keys, {});
    } finally {
      await stack.dispose();
    }
  });

  it("takes over a component's resources that depend on each other, and replaces under one id @both", async () => {
    const stack = await createStack({ config: { files: '{"suffix":".txt"}' } });
    const calls = () => readFileSync(join(stack.dir, "calls.log"), "utf8").trim().split("\n");
    const declare = (File, args) =>
      stack.program(`const File = ${File};
        const parent = new pulumi.ComponentResource("my:Site", "site");
        const page = new File("page", { name: "page", path: undefined, ...${JSON.stringify(args)} }, { parent });
        new File("index", { name: "index", text: page.path }, { parent });`);
    const wrapped = 'require("./wrapped").Key';
    try {
      stack.write("provider.js", FILES);
      stack.write("wrapped.js", WRAPPED);
      stack.write("package.json", listing("./wrapped.js"));
      const handWritten = 'pulumi.dynamic.Resource.bind(null, require("./provider").provider)';
      await declare(handWritten, { text: "one" });
      await stack.ok.up();
      const made = ["create page one 420", "create index page.txt 420"];

      await declare(wrapped, { text: "one" });
      assert.deepEqual(opsOf(await stack.ok.preview()), ["update index", "update page"]);
      assert.deepEqual(opsOf(await stack.ok.up()), ["update index", "update page"]);
      await stack.assertSettled();
      assert.deepEqual(calls(), made);

      await declare(wrapped, { text: "two", allowReplace: true });
      await stack.ok.up();
      await stack.assertSettled();
      assert.deepEqual(calls(), [...made, "delete page.txt", "create page two 420"]);
    } finally {
      await stack.dispose();
    }
  });

  it("stops once after a killed creation, and never after one that was stored", async () => {
    const stack = await createStack();
    const log = join(stack.dir, "calls.log");
    try {
      stack.write("provider.js", STALLING);
      stack.write("wrapped.js", WRAPPED);
      stack.write("package.json", listing("./wrapped.js"));
      await stack.program('new (require("./wrapped").Key)("page", { name: "front" });');
      const running = stack.start(["up", "--skip-preview"]);
      await until(() => existsSync(log));
      await running.kill();
      await stack.cancel();
      await stack.fails.up(/may have made vault\.Key named "front" for the resource "page"/, "--skip-preview");
      assert.equal(readFileSync(log, "utf8"), "front\n");
      await stack.ok.up("--skip-preview");
      await stack.ok.destroy("--skip-preview");
      assert.doesNotMatch((await stack.ok.up("--skip-preview")).output, /An interrupted run/);
    } finally {
      await stack.dispose();
    }
  });
});
