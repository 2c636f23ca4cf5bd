import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { startServer } from "../../examples/kit/server";
import { copyExample, exampleFile } from "../../quickstart/example";
import { assertNoTrace, opsOf } from "../support/scenario";
import { createStack, ENGINE_TIMEOUT } from "../support/stack";

describe("a definition in the user's own TypeScript file", () => {
  it("is created, moved, refreshed, repaired and destroyed, and loses nothing while it is missing", async () => {
    const { env, notes, close } = await startServer();
    const stack = await createStack({ env, project: exampleFile("kit", "Pulumi.yaml") });
    const list = (...definitions) => stack.write("package.json", JSON.stringify({ "pulumi-steady": { definitions } }));
    try {
      copyExample("kit", stack);
      assertNoTrace(await stack.fails.up(/The definition of notes:Note was not found\. No module is listed/));
      assert.equal(notes.size, 0);

      list("./note.ts");
      assert.deepEqual(opsOf(await stack.ok.up()), ["create shopping"]);
      const [note] = notes.values();
      assert.deepEqual(await stack.outputs(), { link: `/notes/${note.id}` });
      assert.doesNotMatch(stack.state()[0].outputs.__provider, /note\.ts|client/);
      assert.ok(!stack.stateText().includes(env.NOTES_TOKEN));

      rmSync(join(stack.dir, "note.ts"));
      stack.write("lib/moved.ts", exampleFile("kit", "note.ts"));
      stack.write("index.ts", exampleFile("kit", "index.ts").replace("./note", "./lib/moved"));
      assertNoTrace(await stack.fails.refresh(/Cannot load \.\/note\.ts, .* there is no such file/));
      list("./index.ts");
      await stack.fails.destroy(/Cannot load \.\/index\.ts, .* it creates a resource/);
      assert.deepEqual([notes.size, stack.state().map(({ id }) => id)], [1, [note.id]]);

      list("./lib/moved.ts");
      await stack.assertSettled();
      Object.assign(note, { body: "Buy tea", tags: { room: "kitchen", owner: "someone" } });
      assert.deepEqual(opsOf(await stack.ok.up("--refresh")), ["update shopping"]);
      assert.deepEqual(notes.get(note.id), { ...note, body: "Buy milk" });

      rmSync(join(stack.dir, "tsconfig.json"));
      assert.deepEqual(opsOf(await stack.ok.destroy()), ["delete shopping"]);
      assert.equal(notes.size, 0);
    } finally {
      await stack.dispose();
      close();
    }
  }).timeout(ENGINE_TIMEOUT);
});
