// What a refused request means.
import { type HttpResponse, hasStatus, reasonOf } from "../../../kit";

/** A 409 means that another request runs on the deployment, in whatever words, unless it is about a taken name. */
export const isBusy = (response: HttpResponse): boolean =>
  response.status === 409 && !/\bname\b|already exists|duplicate/i.test(reasonOf(response));

/** For `catch`: gives nothing for a reply with one of these statuses. */
export function ignoring(...statuses: number[]): (error: unknown) => undefined | Promise<never> {
  return (error) => (hasStatus(error, ...statuses) ? undefined : Promise.reject(error));
}

export const MEMBER = "be a member of the project";

const ASSEMBLER = "the role Assembler User";

/** By the first part of the path. Any service role opens the others. */
const SERVICE_ROLES: Readonly<Record<string, string>> = {
  catalog: "the role Service Broker User",
  blueprint: ASSEMBLER,
  iaas: ASSEMBLER,
};

/** What a request needs of its user, since a 403 does not say. */
export function rightsFor(method: string, service: string): string {
  const role = SERVICE_ROLES[service] ?? "the role Service Broker User or Assembler User";
  if (method === "GET") return `The user needs ${role}, and must be a viewer or a member of the project.`;
  const policy = service === "deployment" ? " Where day 2 policies apply, one must allow the action." : "";
  return `The user needs ${role}, and must ${MEMBER}.${policy}`;
}
