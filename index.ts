export * as awx from "./providers/awx";
