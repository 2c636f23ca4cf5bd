// Preloaded into every Node.js process of a measured command; in the provider it records the peak resident size,
// and if asked the processor time.
// The engine kills a provider without notice, so each new peak is appended as it is seen and not at exit.
const { appendFileSync } = require("node:fs");

const file = process.env.BENCH_MEMORY_FILE;
const cpuFile = process.env.BENCH_CPU_FILE;
if (file && process.argv[1]?.includes("dynamic-provider")) {
  let peak = 0;
  setInterval(() => {
    const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
    if (maxRSS > peak) appendFileSync(file, `${maxRSS * 1024}\n`);
    peak = maxRSS;
    if (cpuFile) appendFileSync(cpuFile, `${(userCPUTime + systemCPUTime) / 1e6}\n`);
  }, 20).unref();
}
