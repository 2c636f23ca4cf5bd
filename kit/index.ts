export { defineSystem, type Setting, type System } from "../core/connection/system";
export { InvalidValue, OutOfSight, SteadyError } from "../core/errors";
export { HttpClient, type HttpClientOptions, type HttpRequest, type HttpResponse } from "../core/http/client";
export { HttpError, TransportError } from "../core/http/errors";
export type {
  Api,
  Context,
  CreateContext,
  DeleteContext,
  ReadContext,
  Snapshot,
  UpdateContext,
} from "../core/lifecycle/api";
export type { Computed, Description, TypesOf } from "../core/lifecycle/definition";
export { type ProviderClass, providerClass as defineProvider } from "../core/program/provider-resource";
export type { Resource, ResourceArgs, ResourceClass } from "../core/program/resource";
export { document, list, map, members, object, set } from "../core/schema/collections";
export { type Field, type FieldOptions, type Fields, UNREPORTED, type Values } from "../core/schema/field";
export { caseless, instant, ipAddress } from "../core/schema/formats";
export { anyValue, boolean, choice, identifier, integer, number, reference, text } from "../core/schema/scalars";
export { computed, defineResource } from "./define";
export { comparedAs, equal, type Kind, kinds } from "./equal";
export { RestClient, type RestClientOptions, type RestPath } from "./rest-client";
export { type RestSettings, type RestSystemOptions, restSystem } from "./rest-system";
