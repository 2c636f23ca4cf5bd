import type { Row } from "./rows";

/**
 * Makes a row about values mandatory. The Terraform provider of this version was run against a local stand-in for the
 * service, which held the value that the row's source reports, and it planned a change after a refresh.
 */
export function ranOn(terraform: string): Pick<Row, "certain" | "verified"> {
  return { certain: true, verified: { terraform, by: "run" } };
}
