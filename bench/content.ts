// Large inventories: one `awx.InventoryContent` against one resource for each host, and against itself at ten times the size.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createSandbox } from "../engine/sandbox";
import type { AwxSimulator } from "../simulators";
import type { Settings } from "./measure";
import { DEFAULT_SETTINGS } from "./pulumi-stack";
import { FORMATS, printHead, printLine } from "./report";
import { isEnough, median } from "./sampling";
import { startServer } from "./server";

const GROUPS = 10;
const HEAP_MB = 512;
const PLAIN = "bench/baselines/plain-awx-hosts.cjs";

const oneEach = (module: string): string => `
  const { Group, Host } = ${module};
  const ids = groups.map((name) => new Group(name, { name, inventory: 1 }).id);
  for (const { name, variables, group } of hosts) new Host(name, { name, inventory: 1, variables, groups: [ids[group]] });`;

const PROGRAMS = {
  "`awx.InventoryContent`": `
    const members = (at) => hosts.filter(({ group }) => group === at).map(({ name }) => name);
    new (require("pulumi-steady").awx.InventoryContent)("all", {
      inventory: 1,
      hosts: Object.fromEntries(hosts.map(({ name, variables }) => [name, { variables }])),
      groups: Object.fromEntries(groups.map((name, at) => [name, { hosts: members(at) }])),
    });`,
  "`awx.Host`": oneEach('require("pulumi-steady").awx'),
  plain: oneEach(`require("./${PLAIN}")`),
};
type Program = keyof typeof PROGRAMS;
const CONTENT: Program = "`awx.InventoryContent`";

const STEPS = { up: ["up"], gate: ["preview", "--refresh", "--expect-no-changes"], "`up` of one host": ["up"] };
type Step = keyof typeof STEPS;

type Figures = Record<"seconds" | "requests" | "writes" | "memory" | "cpu", number>;

const hostsOf = (size: number, port: number): object[] =>
  Array.from({ length: size }, (_, at) => ({
    name: `host-${at}`,
    group: at % GROUPS,
    variables: {
      ansible_host: `10.0.${at >> 8}.${at & 255}`,
      ansible_port: at === 0 ? port : 22,
      rack: `rack-${at % 40}`,
    },
  }));

/** Fills an inventory, and then takes the other steps on it. Every Node.js process has the limited heap. */
async function measure(program: Program, size: number, steps: Step[], { latency, runs }: Settings): Promise<Figures[]> {
  const server = await startServer("awx", latency);
  const simulator = server.simulator as AwxSimulator;
  await simulator.call("POST", "inventories/", { name: "large", organization: 1 });
  const sandbox = await createSandbox({ env: simulator.env, packages: ["axios"] });
  const log = join(sandbox.dir, "memory.log");
  const options = `--max-old-space-size=${HEAP_MB} --require ${JSON.stringify(join(__dirname, "peak-memory.cjs"))}`;
  const env = { ...DEFAULT_SETTINGS, NODE_OPTIONS: options, BENCH_MEMORY_FILE: log, BENCH_CPU_FILE: `${log}.cpu` };
  const run = async (step: Step): Promise<Figures> => {
    const groups = Array.from({ length: GROUPS }, (_, at) => `group_${at}`);
    sandbox.write(
      "args.json",
      JSON.stringify({ groups, hosts: hostsOf(size, step === "`up` of one host" ? 2222 : 22) }),
    );
    for (const file of [log, env.BENCH_CPU_FILE]) writeFileSync(file, "");
    const before = simulator.requests().length;
    const timed = await server.time(() => sandbox.runOk(STEPS[step], { env, events: false }));
    const writes = simulator
      .requests()
      .slice(before)
      .filter(({ method }) => method !== "GET").length;
    const most = (file: string): number => Math.max(...readFileSync(file, "utf8").split("\n").map(Number));
    return { ...timed, writes, memory: most(log), cpu: most(env.BENCH_CPU_FILE) };
  };
  try {
    sandbox.copy(PLAIN);
    sandbox.write("index.js", `const { hosts, groups } = require("./args.json");${PROGRAMS[program]}`);
    const results: Figures[] = [];
    for (const step of steps) {
      const samples = [await run(step)];
      const times = (): number[] => samples.map(({ seconds }) => seconds);
      while (step === "gate" && !isEnough(times(), runs)) samples.push(await run(step));
      const figures = { ...(samples[0] as Figures), seconds: median(times()) };
      const { seconds, requests, writes, memory, cpu } = figures;
      const cells = [
        FORMATS.seconds(seconds),
        FORMATS.requests(requests),
        FORMATS.requests(writes),
        FORMATS.seconds(cpu),
        FORMATS.memory(memory),
      ];
      printLine([program, FORMATS.requests(size), step, ...cells]);
      results.push(figures);
    }
    const members = simulator.awx.rows("group").flatMap(({ id }) => simulator.awx.related("group", id, "hosts"));
    assert.equal(new Set(members).size, size, `${program} did not put every host into a group`);
    return results;
  } finally {
    await sandbox.dispose();
    await simulator.close();
  }
}

/** @param sizes given these, it measures the content alone, and judges nothing */
export async function timeContent(settings: Settings, sizes: number[] | undefined): Promise<void> {
  printHead(["Resource", "Hosts", "Step", "Time", "Requests", "Writes", "Provider's CPU", "Its peak memory"]);
  const all = Object.keys(STEPS) as Step[];
  for (const size of sizes ?? []) await measure(CONTENT, size, all, settings);
  if (sizes) return;
  const figuresOf = async (program: Program, size: number, steps: Step[]): Promise<[Figures, Figures, Figures]> =>
    (await measure(program, size, steps, settings)) as [Figures, Figures, Figures];
  const [up, gate] = await figuresOf(CONTENT, 500, ["up", "gate"]);
  const [largeUp, largeGate] = await figuresOf(CONTENT, 5000, ["up", "gate"]);
  const [, , change] = await figuresOf(CONTENT, 10_000, all);
  const [[single], [plain]] = [await figuresOf("`awx.Host`", 500, ["up"]), await figuresOf("plain", 500, ["up"])];

  printHead(["Work", "Target", "Measured", "Result"]);
  const judge = (work: string, bound: "at least" | "at most", target: number, value: number): void => {
    const isMet = bound === "at least" ? value >= target : value <= target;
    printLine([work, `${bound} ${target}`, String(Number(value.toFixed(1))), isMet ? "met" : "missed"]);
  };
  judge("Creating 500 hosts: times faster than `awx.Host`", "at least", 6, single.seconds / up.seconds);
  judge("The same against the plain provider", "at least", 15, plain.seconds / up.seconds);
  judge("`up` of 5,000 hosts: times that of 500", "at most", 12, largeUp.seconds / up.seconds);
  judge("The gate on 5,000 hosts: times that on 500", "at most", 3, largeGate.seconds / gate.seconds);
  judge("Its requests", "at most", 12, largeGate.requests);
  judge(`Writes to change one of 10,000 hosts, in a heap of ${HEAP_MB} MB`, "at most", 3, change.writes);
}
