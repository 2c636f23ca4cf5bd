import { queryLink } from "../documents/inventory";
import { link, mediaType } from "../documents/references";
import { demand, forbidden } from "../errors";
import { pageOf } from "../query/page";
import { QUERY_TYPES } from "../query/records";
import { type Attributes, element } from "../xml";
import { type App, queryOf, reply } from "./exchange";

export function queryRoutes(app: App): void {
  app.on("GET", ["/api/query", "/api/vdcs/query"], (c) => {
    const { server, user, may } = c.var;
    const query = queryOf(c);
    if (c.req.path.includes("/vdcs/")) query.set("type", user.system ? "adminOrgVdc" : "orgVdc");
    const name = query.get("type");
    const types = Object.entries(QUERY_TYPES);
    if (name === null) {
      const links = types.map(([type, { names }]) => queryLink(server, user.system ? names[1] : type));
      return reply(c, element("QueryList", { type: mediaType("query.queryList") }, links));
    }
    const type = types.find(([tenantType, { names }]) => name === tenantType || name === names[1])?.[1];
    demand(type, `Unknown query type "${name}".`);
    const admin = name === type.names[1];
    if (admin && !user.system) throw forbidden(`query ${name}`);
    // A tenant's query looks at the caller's own org, and System holds nothing.
    const records = user.system && !admin && !c.env.raw.trusted ? [] : type.records(server, may);
    const { values, total, page, pageSize, pageCount } = pageOf(records, query, server.has("case-blind-queries"));
    const format = query.get("format") ?? "records";
    demand(["records", "idrecords", "references"].includes(format), `Unknown format "${format}".`);
    const fields = format === "references" ? ["name", "id"] : query.get("fields")?.split(",");
    const shows = (field: string): boolean =>
      field === "href" || (fields?.includes(field) ?? (field !== "id" || format === "idrecords"));
    const trim = (record: Attributes): Attributes =>
      Object.fromEntries(Object.entries(record).filter(([field]) => shows(field)));
    const tag = type.names[admin ? 2 : 0];
    const [root, item] =
      format === "references"
        ? [tag.replace("Record", "References"), tag.replace("Record", "Reference")]
        : ["QueryResultRecords", tag];
    query.set("page", String(page + 1));
    return reply(
      c,
      element(
        root,
        { name, page, pageSize, total, type: mediaType(`query.${format}`) },
        page < pageCount && link("nextPage", `${server.base}/api/query?${query}`, `query.${format}`),
        values.map((record) => element(item, trim(record))),
      ),
    );
  });
}
