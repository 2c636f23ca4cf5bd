import { defineSystem, type Environment, type SettingValues, SteadyError, serverAddress, waysToSet } from "../../kit";
import type { OciClient } from "./client/client";
import type { KeySource, Login } from "./client/login";
import { cliCertBundle, expandHome, type Profile, readProfile } from "./client/profile";
import { regionEndpoint } from "./client/regions";

/** The CLI's variable, then the two that Terraform reads. */
const variables = (cli: string, terraform: string): string[] => [
  `OCI_CLI_${cli}`,
  `TF_VAR_${terraform}`,
  `OCI_${terraform.toUpperCase()}`,
];

const settings = {
  region: {
    doc: "A region's name or short code, or an appliance's `<system name>.<domain>`.",
    address: true,
    env: variables("REGION", "region"),
  },
  endpoint: {
    doc: "The API's address. It wins over the region.",
    address: true,
    overridesAddress: true,
    env: ["OCI_CLI_ENDPOINT"],
  },
  auth: {
    doc: "`ApiKey` or `SecurityToken`. By default, the one that the other settings describe.",
    env: variables("AUTH", "auth"),
  },
  tenancyOcid: { doc: "The tenancy's id.", login: "key", env: variables("TENANCY", "tenancy_ocid") },
  userOcid: { doc: "The user's id.", login: "key", env: variables("USER", "user_ocid") },
  fingerprint: {
    doc: "The API key's fingerprint. By default it is worked out from the key.",
    login: "key",
    env: variables("FINGERPRINT", "fingerprint"),
  },
  privateKey: {
    doc: "The RSA private key, as PEM text.",
    secret: true,
    login: "key",
    yieldsTo: "privateKeyPath",
    env: variables("KEY_CONTENT", "private_key"),
  },
  privateKeyPath: {
    doc: "The file that holds that key.",
    login: "key",
    env: variables("KEY_FILE", "private_key_path"),
  },
  privateKeyPassword: {
    doc: "The passphrase of an encrypted key.",
    secret: true,
    env: variables("PASSPHRASE", "private_key_password"),
  },
  securityTokenFile: {
    doc: "A session's token file. It is read again when it changes.",
    login: "key",
    yieldsTo: "userOcid",
    env: ["OCI_CLI_SECURITY_TOKEN_FILE"],
  },
  configFile: {
    doc: "The file of profiles. `~/.oci/config` by default.",
    env: ["OCI_CLI_CONFIG_FILE", "OCI_CONFIG_FILE"],
  },
  configFileProfile: {
    doc: "The profile that fills in what is not set otherwise. `DEFAULT` by default.",
    login: "profile",
    env: variables("PROFILE", "config_file_profile"),
  },
  signer: {
    doc: "A module that signs requests, for other principals: a package's name, or a path from the project.",
    login: "signer",
    env: ["OCI_SIGNER_MODULE"],
  },
  caBundle: {
    doc: "Further certificates to trust, as PEM text or a file's path. By default, the profile's `cert-bundle` in `rcFile`.",
    env: [...variables("CERT_BUNDLE", "custom_cert_location"), "custom_cert_location"],
  },
  rcFile: { doc: "The settings file of Oracle's CLI. `~/.oci/oci_cli_rc` by default.", env: ["OCI_CLI_RC_FILE"] },
  requestTimeout: { doc: "Seconds allowed for one request. 60 by default.", type: "number" },
} as const;

export type OciSettings = SettingValues<typeof settings>;

const ways = (key: keyof OciSettings): string => waysToSet({ name: "oci", settings }, key);

function server(values: OciSettings, env: Environment): string {
  if (values.endpoint !== undefined) return serverAddress(values.endpoint, /\/20160918$/);
  const region = values.region ?? readProfile(values, env).region;
  if (region !== undefined) return serverAddress(regionEndpoint(region, env.OCI_DEFAULT_REALM));
  throw new SteadyError(
    `No OCI region is named. Set one with ${ways("region")}, or in a profile of ~/.oci/config; or an address with ${ways("endpoint")}.`,
  );
}

function missing(what: string, key: keyof OciSettings, profileKey: string): never {
  throw new SteadyError(
    `OCI credentials are missing ${what}. Set it with ${ways(key)}, or as ${profileKey} in a profile of ~/.oci/config.`,
  );
}

function keyOf(values: OciSettings, profile: Profile, env: Environment): KeySource {
  const passphrase = values.privateKeyPassword ?? profile.pass_phrase;
  const path = values.privateKeyPath ?? profile.key_file;
  const text = values.privateKey ?? (path === undefined ? profile.key_content : undefined);
  if (text !== undefined) return { text, passphrase };
  return { path: expandHome(path ?? missing("the private key", "privateKeyPath", "key_file"), env), passphrase };
}

function loginOf(values: OciSettings, env: Environment): Login {
  if (values.signer !== undefined) return { kind: "signer", module: values.signer };
  const auth = values.auth?.toLowerCase().replaceAll("_", "");
  if (auth !== undefined && auth !== "apikey" && auth !== "securitytoken") {
    throw new SteadyError(
      `oci:auth is ${values.auth}, but only ApiKey and SecurityToken are built in. For another principal, name a signer module with ${ways("signer")}.`,
    );
  }
  const profile = readProfile(values, env);
  const key = keyOf(values, profile, env);
  const user = values.userOcid ?? profile.user;
  const tokenFile = values.securityTokenFile ?? profile.security_token_file;
  const impliesToken = values.securityTokenFile !== undefined || (tokenFile !== undefined && user === undefined);
  if (auth === undefined ? impliesToken : auth === "securitytoken") {
    const path = tokenFile ?? missing("the session's token", "securityTokenFile", "security_token_file");
    return { kind: "securityToken", tokenFile: expandHome(path, env), key };
  }
  // The profile's fingerprint belongs to the profile's key.
  const ownKey = values.privateKey ?? values.privateKeyPath;
  return {
    kind: "apiKey",
    tenancy: values.tenancyOcid ?? profile.tenancy ?? missing("the tenancy", "tenancyOcid", "tenancy"),
    user: user ?? missing("the user", "userOcid", "user"),
    fingerprint: values.fingerprint ?? (ownKey === undefined ? profile.fingerprint : undefined),
    key,
  };
}

export const ociSystem = defineSystem({
  name: "oci",
  isBuiltIn: true,
  settings,
  families: ["OCI_CLI_"],
  server,
  requireLogin: loginOf,
  connect(values, env, _, lookups): OciClient {
    const client = require("./client/client") as typeof import("./client/client");
    const caBundle = values.caBundle ?? cliCertBundle(values, env);
    return new client.OciClient({
      server: server(values, env),
      login: loginOf(values, env),
      caBundle: caBundle && expandHome(caBundle, env),
      requestTimeout: values.requestTimeout,
      env,
      lookups,
    });
  },
});
