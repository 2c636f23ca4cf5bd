// A project is ready once the sync that a write of ours called for has succeeded.
import { type Api, type Context, SteadyError } from "../../kit";
import type { AwxClient } from "./client";
import type { AwxTypes } from "./declarations";
import type { Row } from "./objects";

/** AWX queues a sync by itself when one of these changes. */
const SOURCE = ["scmType", "scmUrl", "scmBranch", "scmRefspec"];
const LONGEST_REASON = 600;

const isSyncing = ({ status }: Row): boolean => ["new", "pending", "waiting", "running"].includes(String(status));
export const hasFailed = ({ status }: Row): boolean => ["failed", "error", "canceled"].includes(String(status));

/** The project, once no sync of it is under way. */
export function afterSync({ client, wait }: Context<AwxTypes>, id: string): Promise<Row> {
  const probe = async (report: (state: string) => void): Promise<Row | undefined> => {
    const row = await client.get("projects", id);
    if (!row) throw new SteadyError(`Project ${id} no longer exists.`);
    return isSyncing(row) ? void report(String(row.status)) : row;
  };
  return wait(`the sync of project ${id}`, probe, { quietMs: 2000 });
}

async function reasonOf(client: AwxClient, id: number): Promise<string> {
  const { job_explanation: explanation, result_traceback: trace } =
    (await client.get("project_updates", `${id}`)) ?? ({} as Row);
  const options = { query: { format: "txt" }, headers: { accept: "text/plain" } };
  const { text } = await client.request("GET", `project_updates/${id}/stdout/`, options);
  const lines = `${text}\n${trace ?? ""}`.split("\n").filter((line) => line.trim() !== "");
  const fatal = lines.findLast((line) => /^(fatal|failed|ERROR)\b/.test(line));
  const message = fatal && (/"msg": ?"((?:[^"\\]|\\.)+)"/.exec(fatal)?.[1] ?? fatal);
  return [explanation, message ?? lines.at(-1)].filter(Boolean).join(" ");
}

/** What became of the project's last sync, in the server's words as far as they can be had. */
export async function syncFailure(client: AwxClient, { id, status, summary_fields }: Row): Promise<string> {
  const last = summary_fields?.last_update?.id;
  const reason = last === undefined ? "" : await reasonOf(client, last).catch(() => "");
  const shown = reason.replace(/\/\/[^/\s]*@/g, "//").slice(0, LONGEST_REASON);
  return `The sync of project ${id} ended as "${status}"${last ? ` (project update ${last})` : ""}${shown ? `: ${shown}` : "."}`;
}

/** The state remembers a sync that is owed, so that the next `up` tries again and the gate fails until then. */
export const syncing = (usual: Api<AwxTypes>): Partial<Api<AwxTypes>> => ({
  async create(context) {
    const { args, memo, scratch } = context;
    if (args.scmType && args.waitForSync !== false) memo.awaitsSync = scratch.isSyncQueued = true;
    return usual.create(context);
  },

  async read(context) {
    const { id, args, memo, brief } = context;
    const snapshot = await usual.read(context);
    const row = snapshot?.raw?.row;
    if (!snapshot || !row || brief) return snapshot;
    if (row.status === "successful" || !row.scm_type || args.waitForSync === false) delete memo.awaitsSync;
    if (memo.awaitsSync) return { ...snapshot, unsettled: `Project ${id} has not synced yet. \`pulumi up\` syncs it.` };
    const warning = hasFailed(row) && `The last sync of project ${id} ended as "${row.status}".`;
    return warning ? { ...snapshot, warning } : snapshot;
  },

  async update(context) {
    const { client, id, args, memo, scratch, current, patch } = context;
    const { row } = current.raw;
    const isNewSource = SOURCE.some((key) => key in patch);
    // A new login queues no sync, though it may be what the last one lacked.
    const isDue = isNewSource || !!current.unsettled || ("credential" in patch && hasFailed(row));
    const syncs = isDue && !!(patch.scmType ?? row.scm_type);
    if (syncs && args.waitForSync !== false) memo.awaitsSync = true;
    await usual.update({ ...context, current: { ...current, unsettled: undefined } });
    if (!syncs) return;
    if (!(isNewSource || scratch.isSyncQueued || isSyncing(row)))
      await client.request("POST", `projects/${id}/update/`, { json: {}, repeatable: true });
    if (args.waitForSync === false) return;
    const synced = await afterSync(context, id);
    if (hasFailed(synced)) throw new SteadyError(await syncFailure(client, synced));
  },
});
