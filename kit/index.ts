export { computed, defineResource } from "./define";
export { comparedAs, equal, type Kind, kinds, kindsEquating } from "./equal";
export * from "./exports/calls";
export * from "./exports/connecting";
export * from "./exports/fields";
export * from "./exports/values";
export { RestClient, type RestClientOptions, type RestPath } from "./rest-client";
export { type RestSettings, type RestSystemOptions, restSystem } from "./rest-system";
