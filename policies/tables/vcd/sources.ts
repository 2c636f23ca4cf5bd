import type { Row } from "../rows";

const VERSION = "3.14.1";

export const file = (path: string): string =>
  `https://github.com/vmware/terraform-provider-vcd/blob/v${VERSION}/${path}`;
export const page = (name: string): string => file(`website/docs/r/${name}.html.markdown`);

/** For a row that was read in this file of the provider. */
export function readIn(name: string): Pick<Row, "certain" | "verified"> {
  return { certain: true, verified: { terraform: VERSION, by: file(`vcd/${name}.go`) } };
}
