import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import axios from "axios";
import { startAwx } from "../../simulators/awx";

/** Runs `test` on a simulator of its own, whose background work waits for `settle` unless told otherwise. */
export function withAwx(test, options = {}) {
  return async () => {
    const sim = await startAwx({ manual: true, ...options });
    try {
      await test(sim);
    } finally {
      await sim.close();
    }
  };
}

/** An ordinary client, logged in with the simulator's variables. */
export function clientOf(sim, config = {}) {
  return axios.create({
    baseURL: `${sim.url}/api/v2/`,
    auth: { username: sim.env.CONTROLLER_USERNAME, password: sim.env.CONTROLLER_PASSWORD },
    proxy: false,
    maxRedirects: 0,
    validateStatus: null,
    ...config,
  });
}

export async function create(sim, path, body) {
  const answer = await sim.call("POST", path, body);
  assert.equal(answer.status, 201, JSON.stringify(answer.body));
  return answer.body.id;
}

export const inventory = (sim, name = "prod", more = {}) =>
  create(sim, "inventories/", { name, organization: 1, ...more });

export const read = async (sim, path) => (await sim.call("GET", path)).body;

export const names = async (sim, path) => (await read(sim, path)).results.map(({ name }) => name);

export async function until(condition) {
  for (const deadline = Date.now() + 15_000; !(await condition()); await sleep(10)) {
    assert.ok(Date.now() < deadline, `never came true: ${condition}`);
  }
}
