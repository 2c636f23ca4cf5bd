// Settings, logins and requests.
export {
  defineSystem,
  type Environment,
  type Setting,
  type SettingValues,
  type System,
  waysToSet,
} from "../../core/connection/system";
export {
  HttpClient,
  type HttpClientOptions,
  type HttpRequest,
  type HttpResponse,
  type Query,
} from "../../core/http/client";
export { basicCredentials, readSettingFile, serverAddress, tlsOptions } from "../../core/http/endpoint";
export { HttpError, mayHaveActed, RequestError, TransportError } from "../../core/http/errors";
export { issuedToken } from "../../core/http/issued-token";
export { type Authenticator, bearerLogin, type OutgoingRequest } from "../../core/http/login";
export { ifReadable, reasonOf } from "../../core/http/response";
export { type Grant, readToken, rotateToken } from "../../core/http/rotating-token";
export { hasStatus } from "../../core/http/status";
export {
  type ProviderArgs,
  type ProviderClass,
  providerClass as defineProvider,
} from "../../core/program/provider-resource";
