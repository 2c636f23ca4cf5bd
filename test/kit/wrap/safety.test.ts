import assert from "node:assert/strict";
import * as pulumi from "@pulumi/pulumi";
import { text } from "../../../kit";
import { ARGS, dns, fails, MAY_FAIL, ROTATED, TOKEN } from "./support";

const CONSENT = { allowReplace: true };

describe("a wrapped provider's replacements", () => {
  it("need consent, and a real change of a path that its diff names", async () => {
    const { server, declare, records } = dns();
    await declare().up();
    assert.deepEqual((await declare({ host: "www.example.com.", ttl: 1 }).up()).changes, { www: "update" });
    await fails(declare({ zone: "other" }).preview(MAY_FAIL), /Changing zone replaces[\s\S]*allowReplace/);
    assert.deepEqual((await declare({ zone: "other", ...CONSENT }).up()).changes, { www: "replace" });
    assert.deepEqual([server.writes(), [...records.keys()]], [["create", "update", "create", "delete"], ["r2"]]);
  });

  const diffs = {
    "stops at the first difference": (olds, news) =>
      ["tags", "zone"].filter((key) => olds[key] !== news[key]).slice(0, 1),
    "names no argument": (olds, news) => ["__provider", ...(olds.zone === news.zone ? [] : ["*"])],
    "always names the same": () => ["zone", "host", "id"],
  };
  for (const [title, replaces] of Object.entries(diffs)) {
    it(`follow only real changes when diff ${title}`, async () => {
      const { declare } = dns(() => ({
        diff: async (_id, olds, news) => ({ changes: true, replaces: replaces(olds, news) }),
      }));
      const plan = async (args) => (await declare({ tags: ["a"], ...CONSENT, ...args }).preview()).changes.www;
      await declare({ tags: ["a"] }).up();
      assert.deepEqual(
        [await plan({}), await plan({ ttl: 1 }), await plan({ zone: "z" })],
        [undefined, "update", "replace"],
      );
    });
  }

  it("count a nested path only if that very place has changed", async () => {
    const { declare } = dns(() => ({ diff: async () => ({ changes: true, replaces: ["disk.kind"] }) }));
    const plan = async (disk) => (await declare({ disk, ...CONSENT }).preview()).changes.www;
    await declare({ disk: { kind: "ssd", size: 1 } }).up();
    assert.deepEqual(
      [await plan({ kind: "ssd", size: 2 }), await plan({ kind: "hdd", size: 1 })],
      ["update", "replace"],
    );
  });

  it("do not follow, without update, from what diff makes nothing of", async () => {
    const { server, declare } = dns(() => ({ update: undefined, diff: async () => ({ changes: false }) }));
    server.ignored = ["patience"];
    await declare({ patience: 1 }).up();
    assert.match((await declare({ patience: 2, ...CONSENT }).up()).text, /new patience is stored .* not written/);
    await fails(declare({ patience: 2, ttl: 1, ...CONSENT }).up(MAY_FAIL), /ttl: live 60, declared 1/);
    assert.deepEqual(server.writes(), ["create"]);
  });

  it("never follow from an outside change", async () => {
    const { server, stack, declare, records } = dns();
    await declare(CONSENT).up();
    records.get("r1").zone = "moved";
    await fails(stack.up({ refresh: true, mayFail: true }), /cannot change zone in place/);
    assert.deepEqual(server.writes(), ["create"]);
  });

  it("are the only way to change a provider without update, except for a credential", async () => {
    const { server, stack, declare, records } = dns(() => ({ update: undefined, diff: undefined }));
    await declare().up();
    server.token = ROTATED;
    assert.deepEqual((await declare({ token: ROTATED, ...CONSENT }).up()).changes, { www: "update" });
    await stack.assertSettled();
    await fails(declare({ token: ROTATED, ttl: 1 }).up(MAY_FAIL), /Changing ttl replaces/);
    await declare({ token: ROTATED, ttl: 1, ...CONSENT }).up();
    assert.deepEqual(
      [...records].map(([id, { ttl }]) => [id, ttl]),
      [["r2", 1]],
    );
  });

  const underOneId = (server) => async (inputs) => {
    server.save("www", inputs);
    return { id: "www", outs: inputs };
  };

  it("delete first when diff says so, and the id may then repeat", async () => {
    const { server, stack, declare, records } = dns((usual, server) => ({
      create: underOneId(server),
      diff: async (...args) => ({ ...(await usual.diff(...args)), deleteBeforeReplace: true }),
    }));
    await declare().up();
    await declare({ zone: "other", ...CONSENT }).up();
    assert.deepEqual([server.writes(), records.get("www").zone], [["create", "delete", "create"], "other"]);
    await stack.assertSettled();
  });

  it("never delete an id that create has just returned", async () => {
    const { stack, declare, records, Record } = dns((_, server) => ({ create: underOneId(server) }));
    await declare().up();
    assert.match((await declare({ zone: "other", ...CONSENT }).up()).text, /its replacement has the same id/);
    assert.equal(records.get("www").zone, "other");
    await stack.remove("www").declare("renamed", Record, ARGS).up();
    assert.equal(records.get("www").zone, ARGS.zone);
    await stack.destroy();
    assert.equal(records.size, 0);
  });

  it("delete one of two objects that have always had the same id", async () => {
    const { server, stack, declare, Record } = dns(() => ({
      create: async (outs) => ({ id: "constant", outs }),
      read: undefined,
      async delete() {},
    }));
    await declare()
      .declare("mail", Record, { ...ARGS, host: "mail" })
      .up();
    await stack.remove("mail").up();
    assert.equal(server.last("delete")[1].host, "mail");
  });
});

describe("a wrapped provider's credentials", () => {
  const assertHidden = (...texts) => assert.doesNotMatch(texts.join(), /token-000/);

  it("stay out of state and messages, marked or not, wherever the provider copies them", async () => {
    const { server, stack, declare } = dns((usual) => ({
      check: async (_olds, { sesame, ...news }) => ({ inputs: { ...news, moved: sesame } }),
      async create(inputs) {
        const { id, outs } = await usual.create(inputs);
        return { id, outs: { ...outs, copy: { inputs }, header: `Bearer ${inputs.token}`, apiKey: "made-token-0003" } };
      },
    }));
    const args = { sesame: pulumi.secret("marked-token-0004"), db: { password: "nested-token-0005" } };
    const preview = await declare(args).preview();
    assertHidden(preview.inputsText(), (await stack.up()).text, stack.stateText());
    assertHidden((await stack.refresh()).text, stack.stateText());
    assert.match(stack.stateText(), /"link": "\/records\/r1"/);
    server.token = "revoked";
    assertHidden(await fails(stack.refresh(MAY_FAIL), /401[\s\S]*without `--refresh`/));
    assertHidden(await fails(stack.destroy(MAY_FAIL), /delete failed: 401/));
    assertHidden(await fails(declare({ ...args, token: ROTATED }).up(MAY_FAIL), /401/), stack.stateText());
  });

  for (const name of ["token", "sesame"]) {
    it(`reach read and delete once ${name} is rotated, under any name that the provider keeps`, async () => {
      const { server, stack, declare, records } = dns((usual) => ({
        async create({ [name]: token, ...rest }) {
          const { id } = await usual.create({ ...rest, token });
          return { id, outs: { ...rest, login: `Bearer ${token}` } };
        },
        read: (id, { login }) => usual.read(id, { token: login.slice(7) }),
        delete: (id, { login }) => usual.delete(id, { token: login.slice(7) }),
        async update() {},
      }));
      await declare({ token: undefined, [name]: pulumi.secret(TOKEN) }).up();
      server.token = ROTATED;
      await declare({ token: undefined, [name]: pulumi.secret(ROTATED) }).up();
      await stack.assertSettled();
      assertHidden(stack.stateText());
      await stack.destroy();
      assert.equal(records.size, 0);
    });
  }

  it("are masked when check quotes the former one", async () => {
    const check = async (olds) =>
      olds.token ? { failures: [{ property: "token", reason: `was ${olds.token}` }] } : {};
    const { declare } = dns(() => ({ check }));
    await declare().up();
    assertHidden(await fails(declare({ token: ROTATED }).preview(MAY_FAIL), /token: was/));
  });

  it("reach the deletions of the same run", async () => {
    const { server, stack, declare, records, Record } = dns();
    await declare().declare("mail", Record, ARGS).up();
    server.token = ROTATED;
    stack.remove("mail");
    await declare({ token: ROTATED, zone: "other", ...CONSENT }).up();
    assert.deepEqual([...records.keys()], ["r3"]);
  });

  it("never send a deletion to the new object, and leave other values of the same text alone", async () => {
    const { server, stack, declare } = dns(() => ({ delete: () => Promise.reject(new Error("403")) }));
    await declare({ user: "admin", password: "admin", zone: pulumi.secret("first.example") }).up();
    await declare({ user: "admin", password: "other", zone: pulumi.secret("second.example"), ...CONSENT }).up(MAY_FAIL);
    const deletions = server.calls.flatMap(([name, , props]) => (name === "delete" ? [props] : []));
    assert.deepEqual(
      deletions.map(({ zone, user, password }) => [zone, user, password].join()),
      ["first.example,admin,admin", "first.example,admin,other"],
    );
    assert.equal(stack.id("www"), "r2");
  });

  it("do not take in a name that only might be one, when a provider has no update", async () => {
    const fields = { objectKey: text({ public: true }) };
    const { stack, declare } = dns(() => ({ update: undefined, diff: undefined }), { fields });
    await declare({ host: "www", objectKey: "a.txt" }).up();
    assert.match(stack.stateText(), /a\.txt/);
    await fails(declare({ host: "www", objectKey: "b.txt" }).up(MAY_FAIL), /Changing objectKey replaces/);
  });

  it("are written when they are the object's own, though read echoes or masks them", async () => {
    for (const shown of [(props) => props.password, () => "********"]) {
      const { server, stack, declare, records } = dns((usual) => ({
        read: async (id, props) => ({ id, props: { ...(await usual.read(id, props)).props, password: shown(props) } }),
      }));
      await declare({ password: "old-password" }).up();
      await stack.refresh();
      await declare({ password: "new-password" }).up();
      assert.deepEqual(
        [server.last("update")[1].password, records.get("r1").password],
        ["old-password", "new-password"],
      );
      await stack.assertSettled();
    }
  });

  it("are rotated with no call of diff or update when they are declared local", async () => {
    const { server, stack, declare } = dns(undefined, { fields: { token: text({ role: "local" }) } });
    await declare({ host: "www" }).up();
    server.token = ROTATED;
    await declare({ host: "www", token: ROTATED }).up();
    await stack.destroy();
    assert.deepEqual(server.writes(), ["create", "delete"]);
  });
});

describe("a wrapped provider that throws", () => {
  it("keeps the object of an error that has an id, and is asked to finish it", async () => {
    const { server, stack, declare } = dns((usual) => ({
      async create(inputs) {
        const { id, outs } = await usual.create(inputs);
        throw Object.assign(new Error("unused"), { id, properties: outs, reasons: ["it did not start"] });
      },
    }));
    await fails(declare().up(MAY_FAIL), /create failed: it did not start/);
    await stack.up({ refresh: true });
    assert.deepEqual(server.writes(), ["create", "update"]);
    await stack.assertSettled();
  });

  it("loses nothing when a replacement or an update fails", async () => {
    const { server, stack, declare, records } = dns((usual, server) => ({
      create: (inputs) => (server.made > 0 ? Promise.reject("no room") : usual.create(inputs)),
      update: () => Promise.reject({ status: 500 }),
    }));
    await declare().up();
    await fails(declare({ zone: "other", ...CONSENT }).up(MAY_FAIL), /create failed: no room/);
    await fails(declare({ ttl: 1 }).up(MAY_FAIL), /update failed: {"status":500}/);
    assert.deepEqual([stack.id("www"), records.size, server.writes().includes("delete")], ["r1", 1, false]);
    await declare().assertSettled();
  });

  it("deletes what is gone, but does not believe a read that hides an outage", async () => {
    const { server, stack, declare, records } = dns((usual) => ({
      read: (...args) => usual.read(...args).catch(() => ({})),
    }));
    await declare().up();
    server.token = "revoked";
    await fails(stack.destroy(MAY_FAIL), /401/);
    server.token = TOKEN;
    records.clear();
    await stack.destroy();
    assert.equal(stack.has("www"), false);
  });
});
