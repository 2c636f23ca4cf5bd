// A project's syncs, and the repositories that they reach.
import type { Repository, Server } from "./server";
import { type Row, timestamp, type Values } from "./store/table";

const PLAYBOOKS = ["deploy/web.yml", "site.yml"];

const hostOf = (url: string): string => /^(?:\w+:\/\/)?(?:[^/]*@)?([^:/]*)/.exec(url)?.[1]?.toLowerCase() ?? "";

function repositoryFor({ repositories, store }: Server, project: Row): Repository {
  const url = String(project.scm_url);
  const unknown = hostOf(url) === "git.example" ? {} : { failure: `Could not resolve host: ${hostOf(url)}` };
  const repository: Repository = repositories.get(url) ?? unknown;
  const login = store.tables.credential.get(project.credential)?.inputs as Values | undefined;
  const isRefused = repository.password !== undefined && repository.password !== login?.password;
  return isRefused ? { failure: "Authentication failed" } : repository;
}

/** Queues a sync of the project as it is now, and returns it as the API shows it. */
export function queueSync(server: Server, project: Row): Values {
  const { jobs, store, scheduler, projectUpdates } = server;
  const { failure, playbooks = PLAYBOOKS } = repositoryFor(server, project);
  const id = jobs.start("project_update", { project: project.id, organization: project.organization });
  const update = { id, type: "project_update", project: project.id, status: "pending", failed: false };
  projectUpdates.set(id, { ...update, job_explanation: "", result_traceback: "", stdout: "" });
  store.tables.project.update(project, { status: "pending", current_update: id });

  scheduler.later(() => {
    const failed = failure !== undefined;
    const status = failed ? "failed" : "successful";
    const result = failed
      ? `fatal: [localhost]: FAILED! => ${JSON.stringify({ msg: failure })}`
      : "changed: [localhost]";
    const stdout = `PLAY [Update source tree if necessary]\n\nTASK [Update project]\n${result}\n\nPLAY RECAP\n`;
    projectUpdates.set(id, { ...projectUpdates.get(id), status, failed, stdout });
    const now = timestamp();
    store.tables.project.update(project, {
      ...(project.current_update === id && { status, current_update: null }),
      ...(!failed && { scm_revision: "a".repeat(40), playbooks }),
      ...{ last_update: id, last_job_run: now, last_updated: now, last_job_failed: failed, last_update_failed: failed },
    });
    jobs.finish(id);
  });
  return update;
}
