import assert from "node:assert/strict";
import { EventEmitter } from "node:events";
import * as pulumi from "@pulumi/pulumi";
import { TestStack, UNKNOWN } from "../../testing";

/** What the provider below was asked, in order. It reaches this through a global, as it is sent as text. */
const server = { calls: [], refuses: [], made: 0 };
Object.assign(globalThis, { testStackServer: server });

/** A hand-written provider: a new `build` or `on` replaces, and `first` deletes first. Nothing of ours takes part. */
const LOADER = `exports.handler = () => {
  const server = globalThis.testStackServer;
  let site;
  const note = (call) => {
    server.calls.push(call);
    if (server.refuses.includes(call)) throw new Error("refused: " + call);
  };
  return {
    configure: async ({ config }) => { site = config.get("thing:site"); },
    check: async (olds, news) => { note("check " + news.name); server.checked = news; return { inputs: news }; },
    diff: async (id, olds, news) => {
      note("diff " + news.name + (news.on === "${UNKNOWN}" ? " on unknown" : ""));
      const replaces = ["build", "on"].filter((key) => olds[key] !== news[key]);
      return { changes: replaces.length > 0 || olds.size !== news.size, replaces, deleteBeforeReplace: news.first };
    },
    create: async (inputs) => {
      note("create " + inputs.name);
      return { id: inputs.name + ++server.made, outs: { ...inputs, site: site ?? "" } };
    },
    read: async (id, props) => { note("read " + id); return { id: id.replace("named:", ""), props }; },
    update: async (id, olds, news) => { note("update " + id); return { outs: news }; },
    delete: async (id) => note("delete " + id + (site ? " at " + site : "")),
  };
}`;

class Thing extends pulumi.CustomResource {
  constructor(name, args = {}, options = {}) {
    super("pulumi-nodejs:dynamic:Thing", name, { name, ...args, __provider: LOADER }, options);
  }
}

describe("TestStack's engine", () => {
  let stack: TestStack;
  beforeEach(() => {
    stack = new TestStack();
    Object.assign(server, { calls: [], refuses: [], made: 0 });
  });

  /** Runs `up` on a program, and returns the provider's calls that match. */
  async function up(program, options = {}, only = /^(create|update|delete|read)/) {
    server.calls = [];
    await stack.program(program).up({ parallel: 1, ...options });
    return server.calls.filter((call) => only.test(call));
  }
  const stored = () => JSON.parse(stack.stateText());
  const pair =
    (a = {}, b = {}) =>
    () =>
      void new Thing("b", { on: new Thing("a", a).id, ...b });

  it("runs a program under a root stack, with its config", async () => {
    stack.config = { "test:word": "fern" };
    await up(() => new Thing(`${pulumi.getStack()}-${new pulumi.Config().get("word")}`));
    assert.match(stored()[0].urn, /::test-fern$/);
    assert.equal(stored()[0].parent, "urn:pulumi:test::test::pulumi:pulumi:Stack::test-test");
  });

  it("fails the command on an error in the program, thrown or rejected, and deletes nothing", async () => {
    await up(pair());
    const throws = () => assert.fail("thrown");
    const rejects = () => void new Thing("c", { size: pulumi.output(1).apply(() => assert.fail("rejected")) });
    await assert.rejects(up(throws), /up failed.*thrown/s);
    await assert.rejects(up(rejects), /up failed.*rejected/s);
    assert.ok(stack.has("a") && stack.has("b"));
  });

  it("still catches a rejection after another package has put back the process's own emit", async () => {
    await up(pair());
    // A second copy of this package, such as the built one, patches it too.
    await new (require("pulumi-steady/testing").TestStack)().program(() => {}).preview();
    const { emit } = process;
    process.emit = EventEmitter.prototype.emit as never;
    const rejects = () => void new Thing("c", { size: pulumi.output(1).apply(() => assert.fail("rejected")) });
    await assert.rejects(up(rejects), /up failed.*rejected/s);
    process.emit = emit;
  });

  it("shows what the program logs", async () => {
    const { messages } = await stack.program(() => void pulumi.log.warn("mind", new Thing("a"))).preview();
    assert.deepEqual(messages, [{ resource: "a", level: "warning", text: "mind" }]);
  });

  it("follows an alias, also for a component's children, and refuses one that is in use", async () => {
    const site = (name, aliases = []) => {
      const parent = new pulumi.ComponentResource("my:Site", name, {}, { aliases });
      return void new Thing(`${name}-web`, { name: "web" }, { parent });
    };
    await up(() => site("old"));
    assert.deepEqual(await up(() => site("new", [{ name: "old" }])), []);
    assert.equal(stack.id("new-web"), "web1");
    await assert.rejects(
      up(() => [site("new"), site("newer", [{ name: "new" }])]),
      /Duplicate resource alias/,
    );
  });

  it("lets go of a resource that is read by its id, and deletes one that is read by another", async () => {
    await up(() => void [new Thing("a"), new Thing("b")]);
    const reading = () => void [new Thing("a", {}, { id: "a1" }), new Thing("b", {}, { id: "named:b2" })];
    assert.deepEqual(await up(reading), ["read a1", "read named:b2", "delete b2"]);
    assert.deepEqual(await up(() => void new Thing("a")), ["create a"]);
  });

  it("keeps the old half of a replacement until a later run deletes it", async () => {
    await up(pair());
    server.refuses = ["create b"];
    await assert.rejects(up(pair({ build: 2 })));
    assert.deepEqual(
      stored().flatMap((each) => (each.delete ? each.id : [])),
      ["a1"],
    );
    server.refuses = [];
    assert.deepEqual(await up(pair({ build: 2 })), ["create b", "delete b2", "delete a1"]);
  });

  it("asks dependents about unknown inputs before it deletes first, and resumes after a failure", async () => {
    await up(pair());
    server.refuses = ["create a"];
    await assert.rejects(up(pair({ build: 2, first: true })));
    assert.deepEqual(server.calls.slice(-4), ["diff b on unknown", "delete b2", "delete a1", "create a"]);
    assert.ok(stored().every(({ pendingReplacement }) => pendingReplacement));
    server.refuses = [];
    // Unless it deletes first once more, the engine deletes the old ones a second time.
    assert.deepEqual(await up(pair()), ["create a", "create b", "delete b2", "delete a1"]);
    assert.equal(stored().length, 2);
  });

  it("replaces without a diff under --replace", async () => {
    await up(() => void new Thing("a"));
    assert.deepEqual(await up(() => void new Thing("a"), { replace: ["a"] }, /./), [
      "check a",
      "create a",
      "delete a1",
    ]);
    await assert.rejects(stack.up({ replace: ["z"] }), /'z' could not be found/);
  });

  it("touches only what --target names", async () => {
    await up(() => void [pair()(), new Thing("c")]);
    const edited = () => void [pair({ size: 2 }, { size: 2 })(), new Thing("d")];
    assert.deepEqual(await up(edited, { target: ["b"] }, /./), ["check b", "diff b", `update ${stack.id("b")}`]);
    assert.ok(stack.has("c") && !stack.has("d"));
    await assert.rejects(stack.destroy({ target: ["a"] }), /::b' will be destroyed but was not specified/);
  });

  it("stops at a failed step, and with continueOnError goes on to the others and the deletions", async () => {
    await up(() => void new Thing("old"));
    server.refuses = ["create a"];
    const program = () => void [pair()(), new Thing("c")];
    assert.deepEqual(await up(program, { mayFail: true }), ["create a"]);
    assert.deepEqual(await up(program, { mayFail: true, continueOnError: true }), [
      "create a",
      "create c",
      "delete old1",
    ]);
  });

  it("checks the dependent of a failed step without its unknown inputs, and stops if that fails", async () => {
    await up(() => void new Thing("old"));
    server.refuses = ["create a", "check b"];
    assert.deepEqual(await up(pair(), { mayFail: true, continueOnError: true }), ["create a"]);
    assert.deepEqual(Object.keys(server.checked), ["__provider", "name"]);
  });

  it("honours protect and retainOnDelete", async () => {
    const program = (build) => () =>
      void [new Thing("a", { build }, { protect: true }), new Thing("b", {}, { retainOnDelete: true })];
    await up(program(1));
    await assert.rejects(up(program(2)), /marked for protection/);
    assert.deepEqual(await up(() => undefined, { mayFail: true }), []);
    assert.deepEqual([stack.has("a"), stack.has("b")], [true, false]);
  });

  it("gives each provider its own settings, and deletes with the stored ones", async () => {
    stack.config = { "thing:site": "north" };
    await up(() => {
      const provider = new pulumi.ProviderResource("pulumi-nodejs", "south", { "thing:site": "south" });
      return void [new Thing("a"), new Thing("b", {}, { provider })];
    });
    assert.deepEqual([stack.outputs("a").site, stack.outputs("b").site], ["north", "south"]);
    stack.config = { "thing:site": "west" };
    assert.deepEqual((await up(() => undefined)).map((call) => call.split(" at ")[1]).sort(), ["north", "south"]);
  });

  it("keeps after a kill only the steps that had ended", async () => {
    const { errors } = await stack.program(pair()).up({ mayFail: true, isKilled: () => server.made === 2 });
    assert.match(errors[0].text, /killed/);
    assert.deepEqual([stack.has("a"), stack.has("b")], [true, false]);
  });

  describe("and its built-in functions", () => {
    const readStack = () =>
      pulumi.runtime.invoke("pulumi:pulumi:readStackResourceOutputs", { stackName: "organization/test/test" });

    it("crashes on reading a stack that has no checkpoint, and reads no pending deletion", async () => {
      await assert.rejects(stack.program(readStack).preview(), /panic/);
      await up(() => void new Thing("a", { build: 1 }));
      server.refuses = ["delete a1"];
      await assert.rejects(up(() => void new Thing("a", { build: 2 })));
      let outputs: object;
      await stack.program(async () => ({ outputs } = await readStack())).preview();
      assert.equal(outputs["urn:pulumi:test::test::pulumi-nodejs:dynamic:Thing::a"].outputs.build, 2);
    });

    it("knows the id of their provider in a preview only once an up has stored it", async () => {
      const known = [];
      stack.program(async () => {
        const urn = "urn:pulumi:test::test::pulumi:providers:pulumi::default";
        known.push(!pulumi.isUnknown((await pulumi.runtime.invoke("pulumi:pulumi:getResource", { urn })).id));
      });
      for (const command of ["preview", "up", "preview"]) await stack[command]();
      assert.deepEqual(known, [false, true, true]);
    });
  });
});
