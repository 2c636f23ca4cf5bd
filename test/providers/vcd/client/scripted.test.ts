import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { skippingPauses } from "../../../../core/http/clock";
import { Deadline } from "../../../../core/http/deadline";
import { type OperationScope, withinOperation } from "../../../../core/http/scope";
import { Lookups } from "../../../../core/lookups";
import type { VcdClient } from "../../../../providers/vcd/client/client";
import { readVm } from "../../../../providers/vcd/client/vms";
import { vcdSystem } from "../../../../providers/vcd/system";

type Reply = [status: number, body: string];

const uuid = (digit) => `00000000-0000-4000-8000-00000000000${digit}`;
const xml = (name, attrs, inner = "") =>
  `<${name} xmlns="http://www.vmware.com/vcloud/v1.5" ${attrs}>${inner}</${name}>`;
const task = (status, inner = "") => xml("Task", `status="${status}" href="http://127.0.0.1:9/api/task/1"`, inner);
const fault = (code) => xml("Error", `minorErrorCode="${code}" message="the reason"`);
const records = (total, inner = ""): Reply => [200, xml("QueryResultRecords", `total="${total}"`, inner)];
const FORBIDDEN: Reply = [403, fault("ACCESS_TO_RESOURCE_IS_FORBIDDEN")];
const VERSIONS = `<SupportedVersions xmlns="http://www.vmware.com/vcloud/versions">${["9.0", "39.1", "40.0", "37.0"]
  .map((version) => `<VersionInfo><Version>${version}</Version></VersionInfo>`)
  .join("")}</SupportedVersions>`;

describe("the Cloud Director client, given exact replies", () => {
  /** By the start of a path. The last reply repeats. */
  let script: Record<string, Reply[]>;
  let seen: string[];
  let client: VcdClient;
  const server = createServer(({ url = "", headers }, response) => {
    seen.push(decodeURIComponent(url));
    if (url === "/api/versions") return response.end(VERSIONS);
    if (!headers.accept?.endsWith(";version=39.1")) return response.writeHead(406).end();
    if (url.includes("/sessions")) return response.setHeader("x-vmware-vcloud-access-token", `t${seen.length}`).end();
    const replies = Object.entries(script).find(([start]) => url.startsWith(start))?.[1] ?? [];
    const [status, body] = (replies.length > 1 ? replies.shift() : replies[0]) ?? [404, ""];
    return response.writeHead(status).end(body);
  });
  const count = (part) => seen.filter((url) => url.includes(part)).length;
  const quickly = <T>(work: () => T) => skippingPauses(() => undefined, work);
  const act = () =>
    quickly(() =>
      withinOperation({ deadline: new Deadline(60_000), progress() {} } as unknown as OperationScope, () =>
        client.act({ method: "POST", href: "/api/do", lock: uuid(2) }),
      ),
    );
  const read = () => quickly(() => readVm(client, uuid(1), { vappId: uuid(2), vdcId: uuid(3), shared: false }));

  before(() => once(server.listen(0, "127.0.0.1"), "listening"));
  after(() => server.close().closeAllConnections());
  beforeEach(async () => {
    seen = [];
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/api`;
    client = await vcdSystem.connect({ url, org: "acme", user: "u", password: "p" }, {}, new Map(), new Lookups());
  });

  it("waits out a busy object on the request and in the task, and logs in again while polling", async () => {
    script = {
      "/api/do": [
        [400, fault("BUSY_ENTITY")],
        [202, task("queued")],
      ],
      "/api/task": [
        [200, task("error", fault("OPERATION_LIMITS_EXCEEDED"))],
        [401, ""],
        [200, task("running")],
        [200, task("success")],
      ],
    };
    assert.equal((await act()).attrs.status, "success");
    assert.deepEqual([count("/api/do"), count("/sessions")], [3, 2]);
  });

  it("holds the lock until the task ends", async () => {
    script = {
      "/api/do": [[202, task("queued")]],
      "/api/task": [
        [200, task("running")],
        [200, task("success")],
      ],
    };
    await Promise.all([act(), act()]);
    assert.deepEqual(seen.slice(2), ["/api/do", "/api/task/1", "/api/task/1", "/api/do", "/api/task/1"]);
  });

  for (const status of ["error", "canceled", "aborted"]) {
    it(`gives the reason for a task that ends as ${status}`, async () => {
      script = { "/api/do": [[202, task(status, fault("DUPLICATE_NAME"))]] };
      await assert.rejects(act(), /the reason \(DUPLICATE_NAME\)/);
    });
  }

  it("knows whether a failed write may have been carried out", async () => {
    script = { "/api/do": [[400, fault("BUSY_ENTITY")]] };
    await assert.rejects(act(), { message: /still busy after 1m/, mayHaveActed: false });
    script = { "/api/do": [[202, task("queued")]], "/api/task": [FORBIDDEN] };
    await assert.rejects(act(), { message: /outcome is not known/, mayHaveActed: true });
  });

  it("escapes a filter, reads every page and compares names exactly", async () => {
    script = { "/api/query": [records(2, '<VMRecord name="A,;()*z"/>'), records(2, '<VMRecord name="a,;()*z"/>')] };
    assert.deepEqual(await client.query("vm", { name: "a,;()*z" }), [{ name: "a,;()*z" }]);
    assert.ok(seen.at(-1)?.endsWith(String.raw`filter=name==a\,\;\(\)*&page=2`));
  });

  const gone = (): typeof script => ({
    "/api/vApp/vm-": [FORBIDDEN],
    "/api/vApp/vapp-": [FORBIDDEN],
    "/api/vdc": [[200, xml("Vdc", "")]],
    "/api/query": [records(0)],
  });
  const listed = (vapp) => records(1, `<VMRecord href="/vm-${uuid(1)}" container="/vapp-${uuid(vapp)}"/>`);

  it("proves a VM gone with one new login, though the query lags", async () => {
    script = { ...gone(), "/api/query": [listed(2), records(0)] };
    assert.deepEqual(await Promise.all([read(), read(), read()]), [undefined, undefined, undefined]);
    assert.equal(count("/sessions"), 2);
  });

  const holder = xml("VApp", "", `<NetworkConfigSection/><Children><Vm href="/vm-${uuid(1)}"/></Children>`);
  const doubts: [string, string, Reply, RegExp][] = [
    ["a proxy refuses", "/api/vApp/vm-", [403, "no"], /HTTP 403/],
    ["the vApp holds it", "/api/vApp/vapp-", [200, holder], /still holds it/],
    ["the VDC is forbidden", "/api/vdc", FORBIDDEN, /also to its VDC/],
    ["it has moved", "/api/query", listed(4), /still lists it/],
    ["the list is cut short", "/api/query", records(3), /incomplete/],
    ["the list is a web page", "/api/query", [200, "<html/>"], /not a document of the API/],
  ];
  for (const [when, path, reply, message] of doubts) {
    it(`does not take a VM as gone when ${when}`, async () => {
      script = { ...gone(), [path]: [reply] };
      await assert.rejects(read(), message);
    });
  }
});
