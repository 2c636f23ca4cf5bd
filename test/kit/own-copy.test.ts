import assert from "node:assert/strict";
import { createServer } from "node:http";
import { join } from "node:path";
import { TestStack } from "../../testing";

/** The kit once more, as a package gets it that depends on its own copy of pulumi-steady. */
function secondCopy() {
  const isOurs = (file) => ["core", "kit"].some((folder) => file.startsWith(join(__dirname, "..", "..", folder)));
  const loaded = Object.entries(require.cache).filter(([file]) => isOurs(file));
  for (const [file] of loaded) delete require.cache[file];
  const kit = require("../../kit");
  for (const file of Object.keys(require.cache).filter(isOurs)) delete require.cache[file];
  Object.assign(require.cache, Object.fromEntries(loaded));
  return kit;
}

describe("a definition with its own copy of the package", () => {
  it("has a refused creation sent once, and its reason shown", async () => {
    const { defineResource, identifier, restSystem, SteadyError } = secondCopy();
    assert.notEqual(SteadyError, require("../../core/errors").SteadyError);
    const Queue = defineResource({
      system: restSystem({ name: "queues", login: false }),
      name: "Queue",
      fields: { name: identifier({ required: true }) },
      unique: { name: "name" },
      api: {
        read: ({ client, id }) => client.read(["queues", id]),
        create: ({ client, args }) => client.create("queues", args),
        update: ({ client, id, patch }) => client.patch(["queues", id], patch),
        delete: ({ client, id }) => client.delete(["queues", id]),
        find: async () => undefined,
      },
    });
    let posts = 0;
    const server = createServer((_, response) => {
      posts++;
      response.writeHead(400, { "content-type": "application/json" }).end('{"message": "no such region"}');
    });
    await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
    const stack = new TestStack({ env: { QUEUES_URL: `http://127.0.0.1:${server.address().port}` } });
    const { text } = await stack.declare("it", Queue, { name: "jobs" }).up({ mayFail: true });
    server.closeAllConnections();
    server.close();
    assert.equal(posts, 1);
    assert.match(text, /HTTP 400: .*no such region/);
    assert.doesNotMatch(text, /may have been created|\n\s+at /);
  });
});
