import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { getBridge, installBridge } from "../../engine/bridge";
import { pythonWith } from "../../engine/pypi";
import { entriesOf } from "../support/command";
import { createStack, ENGINE_TIMEOUT } from "../support/stack";
import { freePort, startRelay, untilItAnswers } from "./loopback";
import { BUCKETS, opening, perpetual, settling } from "./moto-cases";
import { labelOf, reproduce } from "./rows";

const python = () => pythonWith("moto", "5.2.5", "server");

const SKIPPED = [
  "skipCredentialsValidation",
  "skipMetadataApiCheck",
  "skipRegionValidation",
  "skipRequestingAccountId",
];

/** Every service's endpoint is moto. It is the proxy too, so a request for any other host would end there as well. */
const optionsFor = (url) => ({
  env: {
    AWS_ENDPOINT_URL: url,
    AWS_ACCESS_KEY_ID: "throw-away",
    AWS_SECRET_ACCESS_KEY: "throw-away",
    HTTP_PROXY: url,
    HTTPS_PROXY: url,
    NO_PROXY: "127.0.0.1",
  },
  config: {
    ...Object.fromEntries([...SKIPPED, "s3UsePathStyle"].map((name) => [`aws:${name}`, "true"])),
    "aws:region": "us-east-1",
    "aws:maxRetries": "5",
  },
});

describe("the pack's aws rows on moto", function () {
  this.timeout(8 * ENGINE_TIMEOUT);

  before(async function () {
    this.timeout(0);
    await getBridge(["aws"]);
    await python();
  });

  it("are reproduced where moto can show them, and up takes none of them for a respelling", async () => {
    const port = await freePort();
    const { url, close } = await startRelay(port);
    const stack = await createStack(optionsFor(url));
    const env = { HOME: stack.env.HOME, AWS_EC2_METADATA_DISABLED: "true" };
    const moto = spawn(await python(), ["-m", "moto.server", "-H", "127.0.0.1", "-p", String(port)], {
      env,
      stdio: "ignore",
    });
    const closed = once(moto, "close");
    try {
      await installBridge(stack, "aws");
      await untilItAnswers(moto, () => fetch(`${url}/moto-api/`));
      // The provider would ask a host of the account's own for a bucket's tags.
      for (const bucket of BUCKETS) assert.ok((await fetch(`${url}/${bucket}`, { method: "PUT" })).ok);
      const { rows } = await reproduce(stack, "aws", { opening, perpetual, settling });
      assert.equal(rows.length, Object.keys(perpetual).length, rows.map(labelOf).join("\n"));
      // The losing DHCP association is gone after a refresh, so it has no value to record.
      const entries = entriesOf(stack);
      assert.deepEqual(
        [...new Set(entries.map(({ resource }) => resource.split("/")[0]))].sort(),
        Object.keys(perpetual)
          .sort()
          .filter((name) => name !== "dhcp"),
      );
      assert.deepEqual(
        entries.filter(({ kind }) => kind),
        [],
      );
    } finally {
      moto.kill();
      await Promise.all([closed, stack.dispose()]);
      await close();
    }
  });
});
