import assert from "node:assert/strict";
import * as pulumi from "@pulumi/pulumi";
import { Group, Host } from "../../../providers/awx";
import { read } from "../../simulators/support";
import { repairs, withStack, writes } from "./stack";

const filler = (size) => Array.from({ length: size }, (_, n) => n);

for (const [size, list] of [
  ["small", filler(1)],
  ["large", filler(1500)],
]) {
  describe(`a ${size} AWX document`, () => {
    const end = `"list":${JSON.stringify(list)}}`;
    const yaml = (text) => `${text}\nlist: [${list.join(", ")}]`;
    const withText = (test) =>
      withStack((given) => test({ ...given, text: async () => (await read(given.sim, given.path())).variables }));

    for (const [form, variables] of Object.entries({
      "YAML text": () => yaml("z: {30: deny, 10: [{y: 1, b: 2}]}\n7: 1"),
      "JSON text": () => `{"z": {"30": "deny", "10": [{"y": 1, "b": 2}]}, "7": 1, ${end}`,
      "an output": () => pulumi.output(yaml("z: {30: deny, 10: [{y: 1, b: 2}]}\n7: 1")),
      "a secret": () => pulumi.secret(yaml("z: {30: deny, 10: [{y: 1, b: 2}]}\n7: 1")),
    })) {
      it(
        `arrives in the order of ${form}`,
        withText(async ({ stack, declare, text }) => {
          await declare({ variables: variables() }).up();
          assert.equal(await text(), `{"z":{"30":"deny","10":[{"y":1,"b":2}]},"7":1,${end}`);
          await stack.assertSettled();
        }),
      );
    }

    it(
      "arrives in the order of an object with outputs, on a host and a group too",
      withText(async ({ sim, stack, declare, text }) => {
        const variables = () => ({
          z: pulumi.secret({ y: "hunter22", b: 2 }),
          no: pulumi.output(undefined),
          a: pulumi.output({ d: 1, c: list }),
          list,
        });
        declare({ variables: variables() });
        for (const [name, kind] of Object.entries({ host: Host, group: Group }))
          stack.declare(name, kind, { name, inventory: "orchard", variables: variables() }, { dependsOn: ["it"] });
        await stack.up();
        const expected = `{"z":{"y":"hunter22","b":2},"a":{"d":1,"c":${JSON.stringify(list)}},${end}`;
        assert.equal(await text(), expected);
        for (const name of ["host", "group"])
          assert.equal((await read(sim, `${name}s/${stack.id(name)}/`)).variables, expected);
        assert.deepEqual(stack.outputs("it").variables, JSON.parse(expected));
        assert.doesNotMatch(stack.stateText(), /hunter22/);
        await stack.assertSettled();
      }),
    );

    it(
      "takes no order for a change, and restores the program's with the next write",
      withText(async ({ sim, stack, declare, path, outside, text }) => {
        await declare({ variables: { a: { p: 1, q: 2 }, b: 1, list } }).up();
        await outside("PATCH", path(), { variables: yaml("# theirs\nacl: {30: d, 10: p}\nb: 1\na: {q: 2, p: 1}") });
        const before = writes(sim).length;
        assert.deepEqual(
          (await declare({ variables: { list, b: 1, a: { p: 1, q: 2 } } }).up({ refresh: true })).changes,
          {},
        );
        assert.equal(writes(sim).length, before);
        await declare({ variables: { a: { p: 1, q: 2 }, b: 2, list } }).up();
        assert.equal(await text(), yaml("# theirs\nacl: {30: d, 10: p}\na: {p: 1, q: 2}\nb: 2"));
        await outside("PATCH", path(), { variables: yaml("a: {p: 1, q: 3} # why\nb: 2") });
        await repairs(stack, /variables.a.q: live 3, declared 2/);
        assert.equal(await text(), yaml("a: {p: 1, q: 2} # why\nb: 2"));
      }),
    );

    it(
      "leaves an ignored place as the server has it, in its order",
      withText(async ({ stack, declare, path, outside, text }) => {
        const program = (n) =>
          declare(
            { variables: yaml(`db: {acl: {10: p, 30: d}, port: ${n}}\ntuned: ${n}`) },
            { ignoreChanges: ["variables.tuned", "variables.db.acl"] },
          );
        await program(1).up();
        await outside("PATCH", path(), { variables: yaml("tuned: 9\ndb: {acl: {30: d, 20: x, 10: p}, port: 1}") });
        assert.deepEqual((await stack.up({ refresh: true })).changes, {});
        await program(2).up();
        assert.equal(await text(), yaml("tuned: 9\ndb: {acl: {30: d, 20: x, 10: p}, port: 2}"));
        await stack.assertSettled();
      }),
    );

    it(
      "keeps an ignored value secret when the program no longer calls it so",
      withText(async ({ stack, declare, text }) => {
        await declare({ variables: { password: pulumi.secret("hunter22"), list } }).up();
        for (const variables of [{ password: "", list }, { password: "", list, more: 1 }, { password: "" }]) {
          await declare({ variables }, { ignoreChanges: ["variables.password"] }).up();
          assert.match(await text(), /hunter22/);
          assert.doesNotMatch(stack.stateText(), /hunter22/);
          await stack.assertSettled();
        }
      }),
    );
  });
}
