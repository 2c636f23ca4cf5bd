export { settle } from "./core/lock/settle";
export * as awx from "./providers/awx";
export * as cloudavenue from "./providers/cloudavenue";
export * as oci from "./providers/oci";
export * as vcd from "./providers/vcd";
export * as vra from "./providers/vra";
