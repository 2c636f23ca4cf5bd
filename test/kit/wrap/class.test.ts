import assert from "node:assert/strict";
import * as pulumi from "@pulumi/pulumi";
import { comparedAs, computed, map, text, wrapProvider } from "../../../kit";
import { checkConformance, TestStack } from "../../../testing";
import { ARGS, dns, fails, MAY_FAIL } from "./support";

describe("a wrapped provider's class", () => {
  it("has every output of the provider, with its value and secrecy", async () => {
    const { stack, Record } = dns((usual) => ({
      read: async (id) => ({ id, props: { note: "the server's own note" } }),
      async create(inputs) {
        const { id, outs } = await usual.create(inputs);
        return { id, outs: { ...outs, host: "www.example.com.", apiKey: "made-key" } };
      },
    }));
    const seen = {};
    stack.program(() => {
      const record = new Record("www", { ...ARGS, link: undefined });
      for (const name of ["link", "host", "ttl", "token", "apiKey", "note"])
        record[name].apply(async (value) =>
          Object.assign(seen, { [name]: [value, await pulumi.isSecret(record[name])] }),
        );
      assert.ok(record instanceof pulumi.CustomResource && Record.isInstance(record));
      return { record };
    });
    await stack.preview();
    assert.deepEqual(Object.keys(seen).sort(), ["host", "token", "ttl"]);
    await stack.up();
    await stack.up({ refresh: true });
    assert.deepEqual(seen, {
      link: ["/records/r1", false],
      host: ["www.example.com.", false],
      ttl: [60, false],
      token: [ARGS.token, true],
      apiKey: ["made-key", true],
      note: ["the server's own note", true],
    });
  });

  it("keeps a stable output known while an update is previewed", async () => {
    const { stack, Record, declare } = dns(undefined, {
      fields: {},
      outputs: { link: computed({ stable: ["zone"] }) },
    });
    declare({ host: "www" });
    await stack
      .declare("alias", Record, (of) => ({ ...ARGS, host: "a", to: of("www", "link") }), { dependsOn: ["www"] })
      .up();
    assert.deepEqual((await declare({ host: "www", ttl: 1 }).preview()).changes, { www: "update" });
  });

  it("imports and gets with the arguments, and keeps the credential secret", async () => {
    const { server, stack, Record, declare } = dns();
    server.save("theirs", ARGS);
    await declare({}, { import: "theirs" }).up();
    await stack.assertSettled();
    await stack.program(() => void Record.get("seen", "theirs", { token: ARGS.token })).up();
    assert.deepEqual([stack.outputs("seen").host, server.writes()], ["www.example.com", []]);
    assert.ok(!stack.stateText().includes(ARGS.token));
  });

  it("configures an instance before its first call, and keeps to the server that config named", async () => {
    class Provider {
      #url;
      async configure({ config }) {
        await new Promise(setImmediate);
        this.#url = config.require("url");
      }
      async create() {
        return { id: 7, outs: { link: this.#url } };
      }
    }
    const stack = new TestStack().declare("one", wrapProvider({ name: "any:Thing", provider: new Provider() }), {});
    await fails(stack.up(MAY_FAIL), /configure failed: Missing required configuration key: url/);
    stack.config = { url: "http://127.0.0.1:1" };
    await stack.up();
    assert.deepEqual([stack.id("one"), stack.outputs("one").link], ["7", "http://127.0.0.1:1"]);
    stack.config = { url: "http://127.0.0.1:2" };
    await fails(stack.up(MAY_FAIL), /lives on http:\/\/127.0.0.1:1/);
    stack.env = { PULUMI_STEADY_MOVED_FROM: "http://127.0.0.1:1" };
    await stack.up();
    await stack.refresh();
    stack.env = {};
    await stack.assertSettled();
  });

  it("refuses what cannot be wrapped, naming it", () => {
    const provider = { create: async () => ({ id: "1" }) };
    const refuses = (options, pattern) =>
      assert.throws(() => wrapProvider({ name: "dns:Record", provider, ...options }), pattern);
    refuses({ name: "Record" }, /two parts/);
    refuses({ name: "awx:Record" }, /belongs to pulumi-steady/);
    refuses({ provider: class {} }, /must be an instance/);
    refuses({ provider: {} }, /has no create/);
    refuses({ formerType: "aws:s3:Bucket" }, /formerType/);
    refuses({ fields: { host: "dnsName" } }, /field host must be made/);
  });

  for (const isUnique of [false, true])
    it(`passes the conformance suite${isUnique ? " where names are unique" : ""}`, async () => {
      const servers = new Map();
      class Provider {
        isUnique = isUnique;
        async configure({ config }) {
          this.records = servers.get(config.require("url"));
        }
        save(id, values) {
          const record = { ...this.records.get(id), ...values };
          if ([...this.records].some(([other, { name }]) => other !== id && name === record.name && this.isUnique))
            throw new Error("409: the name is taken");
          this.records.set(id, { ...record, host: record.host?.toLowerCase(), serial: Math.random() });
          return { id, outs: values };
        }
        async create(inputs) {
          return this.save(crypto.randomUUID(), inputs);
        }
        async read(id) {
          return this.records.has(id) ? { id, props: this.records.get(id) } : undefined;
        }
        async diff(_id, olds, news) {
          return { changes: true, replaces: olds.zone === news.zone ? [] : ["zone"] };
        }
        async update(id, _olds, news) {
          return this.save(id, news);
        }
        async delete(id) {
          this.records.delete(id);
        }
      }
      const fields = { host: comparedAs("dnsName"), tags: map(text()), comment: text() };
      await checkConformance({
        resource: wrapProvider({ name: "dns:Record", provider: new Provider(), fields }),
        start() {
          const [url, records] = [`http://127.0.0.1:${servers.size + 1}`, new Map()];
          servers.set(url, records);
          return { config: { url }, records, settle: () => undefined };
        },
        args: { name: "www", zone: "one" },
        samples: {
          host: { values: ["A.example.com", "b.example.com"], spellings: ["a.example.com."] },
          ttl: [60, 90],
          target: ["first-target", "second-target"],
          probe: [{ path: "/first" }, { port: 80 }],
          comment: ["first comment", "second comment"],
          tags: { values: [{ a: "1" }, { b: "2" }], foreign: { owner: "someone" } },
          zone: { values: ["one", "two"], replaces: true },
        },
        read: ({ records }, id) => records.get(id),
        count: ({ records }) => records.size,
      });
    }).timeout(120_000);
});
