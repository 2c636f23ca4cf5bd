import { hrefOf } from "../documents/references";
import { demand, found } from "../errors";
import { byReference, ROLE_ID } from "../ids";
import type { Policy } from "../model";
import { pageOf } from "../query/page";
import { demandRight } from "../rights";
import { vmJob } from "../tasks";
import { normalTags } from "../vm/annotations";
import type { Attributes } from "../xml";
import { type App, type Exchange, queryOf, readJson } from "./exchange";

const TAGS = "/cloudapi/1.0.0/securityTags";
const EITHER = "/cloudapi/:release{[12]\\.0\\.0}";

function paged(
  c: Exchange,
  records: Attributes[],
  show: (record: Attributes) => object = (record) => record,
): Response {
  const { total, values, ...page } = pageOf(records, queryOf(c));
  return c.json({ resultTotal: total, ...page, values: values.map(show) });
}

const policyJson = (policy: Policy): object => ({
  ...policy,
  description: null,
  policyType: "VdcVmPolicy",
  isVgpuPolicy: false,
});

export function cloudApiRoutes(app: App): void {
  app.get("/cloudapi/1.0.0/roles/:id/rights", (c) => {
    demandRight(c.var.may, "Right: View");
    found(byReference([{ id: ROLE_ID }], c.req.path), c.req.path);
    return paged(
      c,
      [...c.var.server.accounts.rights].map((name) => ({ name, rightType: /View/.test(name) ? "VIEW" : "MODIFY" })),
    );
  });
  app.get(`${EITHER}/vdcComputePolicies/:id`, (c) => {
    demandRight(c.var.may, "Organization vDC Compute Policy: View");
    return c.json(policyJson(found(byReference(c.var.server.policies, c.req.path), c.req.path)));
  });
  app.get(`${EITHER}/vdcs/:id/computePolicies`, (c) => {
    demandRight(c.var.may, "Organization vDC Compute Policy: View");
    const { vdc, policies } = c.var.server;
    found(byReference([vdc], c.req.path), c.req.path);
    const records = policies.map(({ id, name, isSizingOnly }) => ({
      id,
      name,
      isSizingOnly,
      policyType: "VdcVmPolicy",
      isVgpuPolicy: false,
    }));
    return paged(c, records, ({ id }) => policyJson(found(byReference(policies, `${id}`), "policy")));
  });
  app.get("/cloudapi/1.0.0/vdcs/:id/capabilities", (c) =>
    paged(c, [{ name: "networkProvider", value: "NSX_T", type: "String", category: "Networking" }]),
  );

  app.get(`${TAGS}/vm/:id`, (c) => c.json({ tags: c.var.server.vm(c.req.path).securityTags }));
  app.put(`${TAGS}/vm/:id`, (c) => {
    const { server, may } = c.var;
    demandRight(may, "Security Tag Edit");
    const vm = server.vm(c.req.path);
    const securityTags = normalTags(readJson(c).tags);
    if (server.has("tag-tasks")) {
      const task = server.tasks.start(
        vmJob(server, vm, "securityTags", (draft) => Object.assign(draft, { securityTags })),
      );
      return c.body(null, 202, { location: hrefOf(server, task.id) });
    }
    vm.securityTags = securityTags;
    return c.json({ tags: securityTags });
  });
  app.put(`${TAGS}/tag`, (c) => {
    const { server, may } = c.var;
    demandRight(may, "Security Tag Edit");
    const { tag: given, entities } = readJson(c);
    const [tag = ""] = normalTags([given]);
    demand(Array.isArray(entities), "entities must be a list.");
    const tagged = entities.map((id) => server.vm(String(id)));
    for (const vm of server.vms)
      vm.securityTags = normalTags([
        ...vm.securityTags.filter((other) => other !== tag),
        ...(tagged.includes(vm) ? [tag] : []),
      ]);
    return c.body(null, 204);
  });
  app.get(`${TAGS}/values`, (c) =>
    paged(
      c,
      normalTags(c.var.server.visibleVms().flatMap((vm) => vm.securityTags)).map((tag) => ({ tag })),
    ),
  );
  app.get(`${TAGS}/entities`, (c) => {
    const pairs = c.var.server
      .visibleVms()
      .flatMap(({ id, name, securityTags }) => securityTags.map((tag) => ({ id, name, entityType: "vm", tag })));
    return paged(c, pairs, ({ id, name, entityType }) => ({ id, name, entityType }));
  });
}
