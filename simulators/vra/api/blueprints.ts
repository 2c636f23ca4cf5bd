import { blueprintVersion } from "../deployments";
import { found } from "../errors";
import type { Blueprint, Values, Version } from "../model";
import { VRA_IDS } from "../seed";
import { type App, type Call, equals, matchesSearch, pageOf, passes, sees } from "./http";

const BLUEPRINTS = "/blueprint/api/blueprints";

export function blueprintRoutes(app: App): void {
  app.get(BLUEPRINTS, (c) => {
    const rows = blueprintsOf(c).filter(
      ({ name, projectId }) => equals(c, "name", name) && passes(c, "projects", projectId) && matchesSearch(c, name),
    );
    return c.json(pageOf(c, rows, { view: (blueprint) => view(c, blueprint) }));
  });

  app.get(`${BLUEPRINTS}/:id`, (c) => c.json({ ...view(c, blueprintOf(c)), content: blueprintOf(c).draft.content }));
  app.get(`${BLUEPRINTS}/:id/inputs-schema`, (c) => c.json(c.var.server.inputs.published(blueprintOf(c).draft.schema)));

  app.get(`${BLUEPRINTS}/:id/versions`, (c) => {
    const rows = blueprintOf(c).versions.filter(
      (version) => equals(c, "version", version.label) && equals(c, "status", statusOf(version)),
    );
    return c.json(pageOf(c, rows.toReversed(), { view: (version) => versionView(c, version) }));
  });

  app.get(`${BLUEPRINTS}/:id/versions/:label`, (c) =>
    c.json({ ...versionView(c, versionOf(c)), content: versionOf(c).content }),
  );
  app.get(`${BLUEPRINTS}/:id/versions/:label/inputs-schema`, (c) =>
    c.json(c.var.server.inputs.published(versionOf(c).schema)),
  );
}

const blueprintsOf = (c: Call): Blueprint[] => c.var.server.blueprints.filter(({ projectId }) => sees(c, projectId));

export function blueprintOf(c: Call, wanted = c.req.param("id")): Blueprint {
  const blueprint = blueprintsOf(c).find(({ id }) => id === wanted);
  return found(blueprint, `Blueprint ${wanted}`);
}

const versionOf = (c: Call): Version => blueprintVersion(blueprintOf(c), c.req.param("label") ?? "");

const statusOf = ({ released }: Version): string => (released ? "RELEASED" : "VERSIONED");

function view(c: Call, { id, name, projectId, versions }: Blueprint): Values {
  const totalReleasedVersions = versions.filter(({ released }) => released).length;
  const unreleased = versions.length > 0 ? "VERSIONED" : "DRAFT";
  return {
    id,
    name,
    orgId: VRA_IDS.org,
    projectId,
    projectName: c.var.server.project(projectId)?.name,
    status: totalReleasedVersions > 0 ? "RELEASED" : unreleased,
    totalVersions: versions.length,
    totalReleasedVersions,
    valid: true,
  };
}

function versionView(c: Call, version: Version): Values {
  const { id: blueprintId, name, projectId } = blueprintOf(c);
  const { label, createdAt } = version;
  const dates = { createdAt, updatedAt: createdAt };
  return { id: label, version: label, blueprintId, name, projectId, status: statusOf(version), valid: true, ...dates };
}
