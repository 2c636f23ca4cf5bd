import assert from "node:assert/strict";
import axios from "axios";
import { startVcd, VCD_IDS } from "../../../simulators";
import { parseXml } from "../../../simulators/vcd/xml";

const NS = 'xmlns="http://www.vmware.com/vcloud/v1.5" xmlns:ovf="http://schemas.dmtf.org/ovf/envelope/1"';

export const vmPath = (vm) => `/api/vApp/vm-${vm.id.slice(-36)}`;
export const SHOP = `/api/vApp/vapp-${VCD_IDS.shop.slice(-36)}`;
export const doc = (root, content = "", attributes = "") => `<${root} ${NS} ${attributes}>${content}</${root}>`;

/** Runs `test` with a simulator of its own and an ordinary client that is logged in to it. */
export function withVcd(test, options = {}, start = startVcd) {
  return async () => {
    const sim = await start(options);
    const token = sim.vcd.issueBearerToken();
    const send = (method, path, data?, type?, headers = {}) =>
      axios.request({
        method,
        url: sim.url + path,
        data,
        headers: {
          accept: `application/${path.startsWith("/cloudapi") ? "json" : "*+xml"};version=37.1`,
          authorization: `Bearer ${token}`,
          ...(type && { "content-type": `application/vnd.vmware.vcloud.${type}+xml` }),
          ...headers,
        },
        proxy: false,
        validateStatus: null,
      });
    const get = async (path) => parseXml((await send("GET", path)).data);
    /** Gives "success", or the message of the refusal or of the failed task. */
    const write = async (method, path, data?, type?) => {
      const answer = await send(method, path, data, type);
      if (answer.status !== 202) return `${answer.status} ${parseXml(answer.data).attribute("message")}`;
      const task = await get(new URL(answer.headers.location).pathname);
      return task.child("Error")?.attribute("message") ?? task.attribute("status");
    };
    const ok = async (method, path, data?, type?) => assert.equal(await write(method, path, data, type), "success");
    try {
      await test({ sim, send, get, write, ok });
    } finally {
      await sim.close();
    }
  };
}
