import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { getBridge, installBridge } from "../../engine/bridge";
import { condaPackage } from "../../engine/conda";
import { createStack } from "../support/stack";
import { freePort, untilItAnswers } from "./loopback";

const TOKEN = "throw-away";

export const vaultExecutable = async () => join(await condaPackage("vault", "2.0.1"), "bin", "vault");

/** For a `before` hook. The first call takes minutes. */
export async function installVault() {
  this.timeout(0);
  await getBridge(["vault"]);
  await vaultExecutable();
}

/** A real Vault in development mode, on loopback, and a stack whose default provider is bridged to it. */
export async function startVault(options = {}) {
  const home = mkdtempSync(join(tmpdir(), "pulumi-steady-vault-"));
  const address = `127.0.0.1:${await freePort()}`;
  const url = `http://${address}`;
  const args = [
    "server",
    "-dev",
    "-dev-no-store-token",
    `-dev-root-token-id=${TOKEN}`,
    `-dev-listen-address=${address}`,
  ];
  const server = spawn(await vaultExecutable(), args, { env: { HOME: home }, stdio: "ignore" });
  const closed = once(server, "close");
  const stack = await createStack({
    ...options,
    env: { VAULT_ADDR: url, VAULT_TOKEN: TOKEN, TERRAFORM_VAULT_SKIP_CHILD_TOKEN: "true" },
  });

  async function call(method, path, body) {
    const reply = await fetch(`${url}/v1/${path}`, {
      method,
      headers: {
        "X-Vault-Token": TOKEN,
        ...(method === "PATCH" && { "Content-Type": "application/merge-patch+json" }),
      },
      body: JSON.stringify(body),
    });
    const text = await reply.text();
    if (!reply.ok) throw new Error(`${method} ${path}: ${reply.status} ${text}`);
    return text && JSON.parse(text).data;
  }

  async function close() {
    server.kill();
    await Promise.all([closed, stack.dispose()]);
    rmSync(home, { recursive: true });
  }

  const log = join(home, "audit.jsonl");
  try {
    await installBridge(stack, "vault");
    await untilItAnswers(server, () => call("GET", "secret/config"));
    await call("PUT", "sys/audit/file", { type: "file", options: { file_path: log } });
  } catch (error) {
    await close();
    throw error;
  }

  /** The paths that Vault's own audit log shows as written while `work` ran. */
  async function writesDuring(work) {
    const start = readFileSync(log).length;
    await work();
    const lines = readFileSync(log).subarray(start).toString().split("\n").filter(Boolean);
    const requests = lines
      .map((line) => JSON.parse(line))
      .flatMap(({ type, request }) => (type === "request" ? request : []));
    return [
      ...new Set(requests.filter(({ operation }) => !["read", "list"].includes(operation)).map(({ path }) => path)),
    ].sort();
  }

  return { stack, url, call, writesDuring, close };
}
