import type { ApiError } from "../errors";
import { uuidOf } from "../ids";
import type { Server } from "../server";
import { OPERATIONS, type Task } from "../tasks";
import { element, leaves, type Xml } from "../xml";
import { hrefOf, identity, link, reference } from "./references";

export const errorDocument = (error: ApiError, requestId: string): Xml =>
  element("Error", {
    majorErrorCode: error.status,
    minorErrorCode: error.code,
    message: `[ ${requestId} ] ${error.message}`,
  });

export function taskDocument(server: Server, task: Task): Xml {
  const { id, status, startTime, endTime, owner, error } = task;
  const [operationName] = OPERATIONS[task.operation];
  return element(
    "Task",
    {
      ...identity(server, { id, name: "task" }),
      status,
      operationName,
      operation: `${operationName} ${owner.name}(${uuidOf(owner.id)})`,
      startTime,
      endTime,
    },
    !endTime && link("task:cancel", `${hrefOf(server, id)}/action/cancel`),
    reference(server, "Owner", owner),
    error && errorDocument(error, uuidOf(id)),
    reference(server, "Organization", server.org),
    leaves({ Progress: endTime ? 100 : 1, Details: error?.message ?? "" }),
  );
}

export function tasksOf(server: Server, id: string): Xml | undefined {
  const tasks = server.tasks.listedOn(id).map((task) => taskDocument(server, task));
  return tasks.length > 0 ? element("Tasks", {}, tasks) : undefined;
}
