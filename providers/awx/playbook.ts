// AWX refuses a playbook in the same words whether the project is syncing, has failed to, or lacks the file.
import { type Context, hasStatus, nearest, SteadyError } from "../../kit";
import type { AwxTypes } from "./declarations";
import { lookUp } from "./lookups";
import { afterSync, hasFailed, syncFailure } from "./project-sync";

const PROJECT = { key: "project", refersTo: "projects" };

/** Runs a template's write. If the playbook is refused, waits for the project's sync, and tries again or says why not. */
export async function withPlaybook<T>(context: Context<AwxTypes>, write: () => Promise<T>): Promise<T> {
  const { client, args } = context;
  try {
    return await write();
  } catch (error) {
    if (!(hasStatus(error, 400) && error.reason.includes("Playbook not found"))) throw error;
  }
  const id = String((await lookUp({ client, field: PROJECT }, String(args.project))).id);
  const project = await afterSync(context, id);
  const playbooks = (await client.request("GET", `projects/${id}/playbooks/`)).json<string[]>();
  const playbook = String(args.playbook);
  if (playbooks.includes(playbook)) return write();
  const cause = hasFailed(project)
    ? await syncFailure(client, project)
    : "A new file appears with the project's next sync.";
  throw new SteadyError(`playbook: project ${id} has no "${playbook}"${nearest(playbook, playbooks)}. ${cause}`);
}
