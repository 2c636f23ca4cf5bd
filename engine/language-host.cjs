// Stands in for `pulumi-language-nodejs` in a source build. Like the real host, it only starts the runners of the SDK
// that the project has installed: one for the program, and from CLI 3.221 one for each policy pack.
// The CLI starts it under plain Node.js, with the engine's address as the last argument.
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const { createRequire } = require("node:module");
const { createServer } = require("node:net");
const { join } = require("node:path");
const { answerProbe } = require("./probe.cjs");

const sdkDependency = createRequire(require.resolve("@pulumi/pulumi"));
/** @type {typeof import("@grpc/grpc-js")} */
const grpc = sdkDependency("@grpc/grpc-js");
const { Empty } = sdkDependency("google-protobuf/google/protobuf/empty_pb");
const { LanguageRuntimeService } = require("@pulumi/pulumi/proto/language_grpc_pb");
const { GetRequiredPackagesResponse, RunPluginResponse, RunResponse } = require("@pulumi/pulumi/proto/language_pb");
const { PluginInfo } = require("@pulumi/pulumi/proto/plugin_pb");

/**
 * @import { ChildProcess, SpawnOptions } from "node:child_process"
 * @import { handleUnaryCall, ServerUnaryCall, ServerWritableStream } from "@grpc/grpc-js"
 * @import { ProgramInfo, RunPluginRequest, RunRequest } from "@pulumi/pulumi/proto/language_pb"
 * @typedef {{ typescript?: boolean, tsconfig?: string, nodeargs?: string }} RuntimeOptions
 */

/** The runner's exit code when it has already shown the program's error. */
const ERROR_SHOWN = 32;

/** @type {Map<ChildProcess, "run" | "run-policy-pack">} */
const running = new Map();

/** @type {(info: ProgramInfo) => RuntimeOptions} */
const optionsOf = (info) => info.getOptions()?.toJavaScript() ?? {};

/** @type {(text: string) => string[]} Splits at spaces outside quotes. */
const words = (text) =>
  (text.match(/(?:[^\s"']|"[^"]*"|'[^']*')+/g) ?? []).map((word) => word.replace(/(["'])(.*?)\1/g, "$2"));

/**
 * Starts one of the SDK's runners, for as long as the CLI waits for the call.
 * @param {"run" | "run-policy-pack"} runner
 * @param {import("node:events").EventEmitter} call
 * @param {ProgramInfo} info
 * @param {string[]} args
 * @param {SpawnOptions} options
 */
function start(runner, call, info, args, options) {
  const folder = info.getProgramDirectory();
  let script;
  try {
    script = createRequire(join(folder, "package.json")).resolve(`@pulumi/pulumi/cmd/${runner}`);
  } catch {
    throw new Error(`@pulumi/pulumi is not installed for ${folder}. Run \`npm install\` there.`);
  }
  const nodeArgs = words(optionsOf(info).nodeargs ?? "");
  const child = spawn(process.execPath, [...nodeArgs, script, ...args], { cwd: folder, ...options });
  running.set(child, runner);
  child.on("close", () => running.delete(child));
  call.on("cancelled", () => child.kill("SIGINT"));
  return child;
}

/** @param {ServerUnaryCall<RunRequest, RunResponse>} call */
async function runProgram(call) {
  const { request } = call;
  const info = /** @type {ProgramInfo} */ (request.getInfo());
  const { typescript = true, tsconfig } = optionsOf(info);
  const flags = {
    monitor: request.getMonitorAddress(),
    engine: process.argv.at(-1),
    organization: request.getOrganization(),
    project: request.getProject(),
    stack: request.getStack(),
    pwd: request.getPwd(),
    "root-directory": info.getRootDirectory(),
    parallel: request.getParallel(),
    "dry-run": request.getDryrun(),
  };
  const args = Object.entries(flags).flatMap(([name, value]) => (value ? `--${name}=${value}` : []));
  const child = start("run", call, info, [...args, info.getEntryPoint(), ...request.getArgsList()], {
    stdio: ["ignore", "inherit", "inherit"],
    env: {
      ...process.env,
      PULUMI_CONFIG: JSON.stringify(Object.fromEntries(request.getConfigMap().toArray())),
      PULUMI_CONFIG_SECRET_KEYS: JSON.stringify(request.getConfigsecretkeysList()),
      PULUMI_NODEJS_TYPESCRIPT: String(typescript),
      ...(tsconfig && { PULUMI_NODEJS_TSCONFIG_PATH: tsconfig }),
    },
  });
  const [code, signal] = await once(child, "close");
  if (code === 0 || code === ERROR_SHOWN) return new RunResponse().setBail(code === ERROR_SHOWN);
  return new RunResponse().setError(`Program exited with ${signal ?? `non-zero exit code: ${code}`}`);
}

/** @param {ServerWritableStream<RunPluginRequest, RunPluginResponse>} call */
async function runPolicyPack(call) {
  const { request } = call;
  if (request.getKind() !== "analyzer") throw new Error("This language host starts no plugin but a policy pack.");
  const given = request.getEnvList().map((entry) => entry.split(/=(.*)/s, 2));
  const info = /** @type {ProgramInfo} */ (request.getInfo());
  // The engine's address is the last argument, after any logging flags.
  const child = start("run-policy-pack", call, info, [...request.getArgsList().slice(-1), info.getEntryPoint()], {
    stdio: ["ignore", "pipe", "pipe"],
    env: { ...process.env, ...Object.fromEntries(given) },
  });
  child.stdout?.on("data", (bytes) => call.write(new RunPluginResponse().setStdout(bytes)));
  child.stderr?.on("data", (bytes) => call.write(new RunPluginResponse().setStderr(bytes)));
  const [code] = await once(child, "close");
  call.write(new RunPluginResponse().setExitcode(code ?? 1));
  call.end();
}

/** @type {<In, Out>(answer: (call: ServerUnaryCall<In, Out>) => Out | Promise<Out>) => handleUnaryCall<In, Out>} */
const unary = (answer) => async (call, reply) => {
  try {
    reply(null, await answer(call));
  } catch (error) {
    reply(/** @type {Error} */ (error));
  }
};

/** @param {NodeJS.Signals} signal */
async function stop(signal) {
  await Promise.all([...running.keys()].map((child) => child.kill(signal) && once(child, "exit")));
  process.exit();
}

const server = new grpc.Server({ "grpc.max_receive_message_length": -1 });
server.addService(LanguageRuntimeService, {
  getPluginInfo: unary(() => new PluginInfo()),
  // The CLI then looks for each provider when the program first asks for it.
  getRequiredPackages: unary(() => new GetRequiredPackagesResponse()),
  run: unary(runProgram),
  /** @param {ServerWritableStream<RunPluginRequest, RunPluginResponse>} call */
  runPlugin: (call) => runPolicyPack(call).catch((error) => call.emit("error", error)),
  // A pack stays, to judge the steps that are under way.
  cancel: unary(() => {
    for (const [child, runner] of running) if (runner === "run") child.kill("SIGINT");
    return new Empty();
  }),
});
const injector = server.createConnectionInjector(grpc.ServerCredentials.createInsecure());
let connections = 0;
const listener = createServer({ noDelay: true }, (socket) =>
  connections++ === 0 ? answerProbe(socket) : injector.injectConnection(socket),
).listen(0, "127.0.0.1", () => {
  console.log(String(/** @type {import("node:net").AddressInfo} */ (listener.address()).port));
});

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, stop);
// The CLI holds standard input open for as long as it lives.
process.stdin.on("end", () => stop("SIGKILL")).resume();
