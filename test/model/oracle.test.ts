import assert from "node:assert/strict";
import * as library from "../../index";
import { classFor } from "../../testing/stack/process";
import { inProcess } from "./drivers";
import { replay, type Step } from "./episode";
import { playSeed, shrunk, storyText } from "./run";
import { Servers } from "./servers";

/** The library, with some of one AWX class's calls to the server replaced. */
function brokenAwx(name, change) {
  const { definition } = library.awx[name];
  const broken = classFor({ ...definition, api: () => ({ ...definition.api(), ...change(definition.api()) }) });
  return inProcess({ ...library, awx: { ...library.awx, [name]: broken } });
}

const on = "host";
const created: Step = {
  op: "up",
  changes: [
    { do: "add", on: "inventory", kind: "inventory", values: { name: "val00001" } },
    {
      do: "add",
      on,
      kind: "host",
      other: "inventory",
      values: { name: "val00002", text: "val00003", k1: "s3cret000004" },
    },
  ],
};
const edited: Step = {
  op: "up",
  changes: [
    { do: "theirKey", on, value: "the1rs000005" },
    { do: "edit", on, field: "text", value: "val00006" },
  ],
};
const story: Step[] = [created, edited, { op: "up", settle: true }, { op: "destroy", settle: true }];

describe("the model's oracle", () => {
  let servers: Servers;
  before(async () => {
    servers = await Servers.start();
  });
  after(() => servers.close());

  const call = (method, path, body?) => servers.awx.call(method, path, body);
  /** The call does its work, and then some harm. */
  const thenHarm = (name, harm) => (api) => ({
    async [name](context) {
      const result = await api[name](context);
      await harm(context);
      return result;
    },
  });

  it("passes a story on sound code", async () => {
    assert.equal((await replay(servers, inProcess(), story)).violation, undefined);
  });

  for (const [fault, change, rule] of [
    ["a delete that leaves the object", () => ({ delete: async () => undefined }), "dropped host"],
    [
      "an update that deletes",
      thenHarm("update", ({ id }) => call("DELETE", `hosts/${id}/`)),
      "lost host (others' keys, no consent)",
    ],
    [
      "an update that erases others' keys",
      thenHarm("update", ({ id }) => call("PATCH", `hosts/${id}/`, { variables: "k1: s3cret000004" })),
      "lost key of host",
    ],
    [
      "a create that makes two",
      thenHarm("create", () => call("POST", "hosts/", { name: "twin", inventory: 1 })),
      "untracked host",
    ],
    [
      "a read that shows what is not there",
      (api) => ({
        update: async () => undefined,
        async read(context) {
          const found = await api.read(context);
          return found && { ...found, values: { ...found.values, description: context.args.description } };
        },
      }),
      "not as declared (host text)",
    ],
    ["an error with no way out", () => ({ update: async () => assert.fail("No.") }), /^dead end/],
    [
      "a message that holds a value of someone else",
      thenHarm("create", ({ warn }) => warn("It was the1rs000009.")),
      "others' value in output",
    ],
  ] as const) {
    it(`notices ${fault}`, async () => {
      const { violation } = await replay(servers, brokenAwx("Host", change), story);
      (typeof rule === "string" ? assert.equal : assert.match)(violation?.rule, rule as never);
    });
  }

  it("shrinks a failure to a story that fails alike when it is read back", async () => {
    const driver = brokenAwx("Host", () => ({ delete: async () => undefined }));
    const noise: Step = {
      op: "refresh",
      parallel: true,
      changes: [{ do: "edit", on, field: "k2", value: "val00007" }],
    };
    const small = await shrunk(servers, driver, await replay(servers, driver, story.toSpliced(1, 0, noise)));
    assert.deepEqual(
      small.story.map(({ op, changes = [] }) => [op, changes.map(({ values }) => Object.keys(values))]),
      [
        ["up", [["name"], ["name"]]],
        ["destroy", []],
      ],
    );
    assert.equal((await replay(servers, driver, JSON.parse(storyText(small.story)))).violation.rule, "dropped host");
  });

  it("tells the same story for the same seed", async () => {
    const tell = async () => (await playSeed(servers, inProcess(), 7, { steps: 8, without: ["parallel"] })).story;
    assert.deepEqual(await tell(), await tell());
  });
});
