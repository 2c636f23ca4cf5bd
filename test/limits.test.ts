import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { content } from "../providers/vra/deployment/kinds";
import { TestStack } from "../testing";
import { answer, loopbackServers } from "./core/http/loopback";
import { SUBJECTS } from "./limits/subjects";

const REFUSALS = {
  size: /limit of (10|32) MiB/,
  nesting: /100 (levels|deep)/,
  aliases: /expand past/,
  entities: /DTD/,
  values: /1,000,000/,
  keys: /150,000/,
  maps: /300,000/,
  tokens: /tokens than the limit of 500,000/,
};

describe("input past a limit", () => {
  it("is refused by every reader, within a heap of 512 MiB", async () => {
    const args = ["--max-old-space-size=512", "--require", "tsx/cjs", join(__dirname, "limits/past-limits.ts")];
    const { stdout } = await promisify(execFile)(process.execPath, args, { timeout: 100_000 });
    const rows = stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    assert.equal(new Set(rows.map(({ reader }) => reader)).size, 10);
    for (const { reader, input, refusal } of rows) {
      assert.match(refusal, REFUSALS[input.split(" ")[0]], `${reader}, ${input}: ${refusal}`);
    }
  }).timeout(120_000);

  it("does not include a blueprint with hundreds of aliases", () => {
    const { canonical } = content({}).shape;
    assert.deepEqual(canonical(`[&a {x: 1}${", {<<: *a}".repeat(300)}]`), Array(301).fill({ x: 1 }));
  });
});

describe("credentials", () => {
  const serve = loopbackServers();

  for (const [system, { start, resource, args }] of Object.entries(SUBJECTS)) {
    const withServers = (test) => async () => {
      const sim = await start({ manual: true });
      try {
        const other = await serve();
        const stackOn = (env) => new TestStack({ ...sim, env }).declare("it", resource, args(sim));
        await test(sim, other, stackOn);
        assert.equal(other.sockets.length, 0);
      } finally {
        await sim.close();
      }
    };

    it(
      `of ${system} follow no redirect, at login or after it`,
      withServers(async (sim, other, stackOn) => {
        for (const [skip, status] of [307, 308, 302, 301, 303].entries()) {
          sim.inject({ skip, times: Infinity, fault: { status, headers: { location: `${other.url}/next` } } });
          await assert.rejects(stackOn(sim.env).up(), new RegExp(`HTTP ${status}`));
          sim.reset();
        }
      }),
    );

    it(
      `of ${system} stay with the server when its links name another`,
      withServers(async (sim, other, stackOn) => {
        // Stands in front of the simulator, and points every link in its answers at the other server.
        const relink = (body) =>
          body
            .replaceAll(sim.url, other.url)
            .replaceAll(front.url, other.url)
            .replace(/"(?=\/api\/v2\/\w)/g, `"${other.url}`);
        const front = await serve((res, { method, url, headers, body }) => {
          request(sim.url + url, { method, headers, agent: false }, async (reply) => {
            const { "content-length": _, location, ...rest } = reply.headers;
            const links = {
              location: relink(location ?? `${other.url}/made`),
              link: `<${other.url}/next>; rel="next"`,
            };
            answer(reply.statusCode, relink(await text(reply)), { ...rest, ...links })(res);
          }).end(body);
        });
        const env = Object.entries(sim.env).map(([name, value]) => [name, value.replace(sim.url, front.url)]);
        const stack = stackOn(Object.fromEntries(env));
        await stack.up();
        await stack.assertSettled();
        await stack.destroy();
        assert.ok(front.seen.some(({ headers }) => headers.authorization));
      }),
    );
  }
});
