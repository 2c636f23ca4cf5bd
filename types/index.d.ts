// Generated from the field declarations by `npm run docs`. Do not edit.
export { settle } from "../dist/core/lock/settle";
export * as awx from "./awx";
export * as cloudavenue from "./cloudavenue";
export * as oci from "./oci";
export * as vcd from "./vcd";
export * as vra from "./vra";
