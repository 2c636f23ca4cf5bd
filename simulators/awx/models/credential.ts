import { isObject } from "../../harness/requests";
import type { InputField } from "../credential-types";
import { crash, forbidden, invalid } from "../errors";
import type { Server } from "../server";
import type { Row, Values } from "../store/table";
import { choice, type Field, name, optionalReference, reference, refuse, text } from "./fields";
import { commit, type Model } from "./model";

export const ENCRYPTED = "$encrypted$";

const dictionary: Field = {
  type: "json",
  default: {},
  parse(value) {
    if (value === "") throw crash();
    return isObject(value) ? value : refuse(`${JSON.stringify(value)} is not of type 'object'`);
  },
};

/** An owner that is given at creation, and never shown. */
const owner: Field = { type: "id", default: null, parse: (value) => (value ? Number(value) : null) };

export const credentialType: Model = {
  kind: "credential_type",
  fields: {
    name,
    description: text(),
    kind: choice(["cloud", "net"], "cloud"),
    inputs: dictionary,
    injectors: dictionary,
  },
  readOnly: { namespace: null, managed: false },
};

export const typeOf = (server: Server, credential: Values | undefined): Row | undefined =>
  server.store.tables.credential_type.get(credential?.credential_type);

const fieldsOf = (type: Row | undefined): InputField[] => (type?.inputs as { fields?: InputField[] })?.fields ?? [];

/** The store holds secrets in clear, so that a test can see them. */
export const credential: Model = {
  kind: "credential",
  fields: {
    name,
    description: text(),
    organization: optionalReference("organization"),
    credential_type: reference("credential_type"),
    inputs: dictionary,
    user: owner,
    team: owner,
  },
  readOnly: { kind: null, managed: false, cloud: false, kubernetes: false },

  admit(_actor, _body, before) {
    if (before?.managed) throw forbidden("Modifications not allowed for managed credentials");
  },

  save(actor, values, before) {
    const { server } = actor;
    const object = { ...before, ...values };
    const type = typeOf(server, object);
    if (!before) checkOwner(values);
    if (type?.kind === "galaxy" && object.organization === null) {
      throw invalid({ organization: ["Galaxy credentials must be owned by an Organization."] });
    }
    if (before && before.credential_type !== type?.id && isInUse(server, before)) {
      const reason = "You cannot change the credential type of the credential, as it may break the resources using it.";
      throw invalid({ credential_type: [reason] });
    }
    const key = { organization: object.organization, name: object.name, credential_type: object.credential_type };
    if (key.organization !== null && server.store.tables.credential.where(key).some((row) => row !== before)) {
      throw invalid({ __all__: ["Credential with this Organization, Name and Credential type already exists."] });
    }
    const inputs = storedInputs(fieldsOf(type), object.inputs as Values, before?.inputs as Values | undefined);
    const derived = { kind: type?.namespace, cloud: type?.kind === "cloud", kubernetes: type?.kind === "kubernetes" };
    return commit(actor, credential, { ...values, inputs, ...derived }, before);
  },

  present(server, row) {
    const fields = fieldsOf(typeOf(server, row));
    const shown = Object.entries(row.inputs as Values).map(([key, value]): [string, unknown] => {
      const field = fields.find(({ id }) => id === key);
      const isSecret = field?.secret && !(field.ask_at_runtime && value === "ASK");
      return [key, isSecret || String(value).startsWith(ENCRYPTED) ? ENCRYPTED : value];
    });
    // The database orders an object's keys by length.
    shown.sort(([a], [b]) => a.length - b.length || a.localeCompare(b, "en"));
    return { inputs: Object.fromEntries(shown), user: undefined, team: undefined };
  },

  remove(server, row) {
    if (row.managed) throw forbidden("Deletion not allowed for managed credentials");
    server.store.delete("credential", row);
    return 204;
  },
};

function checkOwner(values: Values): void {
  const owners = ["user", "team", "organization"].filter((key) => values[key]);
  if (owners.length === 0) throw invalid({ detail: ["Missing 'user', 'team', or 'organization'."] });
  if (owners.length > 1)
    throw invalid({ detail: ["Only one of 'user', 'team', or 'organization' should be provided."] });
}

function isInUse({ store }: Server, { id }: Row): boolean {
  const users = [store.tables.project, store.tables.inventory_source].map((table) => table.idsWith("credential", id));
  return [...users, store.templateCredentials.back(id)].some(({ size }) => size > 0);
}

function storedInputs(fields: readonly InputField[], given: Values, before: Values | undefined): Values {
  const inputs: Values = {};
  for (const [key, sent] of Object.entries(given)) {
    const field = fields.find(({ id }) => id === key);
    if (!field) throw invalid({ inputs: [`Additional properties are not allowed ('${key}' was unexpected)`] });
    const { type = "string", secret } = field;
    const value = sent ?? (type === "boolean" ? false : "");
    if (typeof value !== type)
      throw invalid({ inputs: { [key]: [`${JSON.stringify(value)} is not of type '${type}'`] } });
    if (secret && value === ENCRYPTED && !before) {
      throw invalid({ inputs: [`${ENCRYPTED} is a reserved keyword, and cannot be used for ${key}.`] });
    }
    const isKept = secret && value === ENCRYPTED;
    if (secret && (isKept ? !before?.[key] : String(value).startsWith(ENCRYPTED))) throw crash();
    if (!secret || value !== "") inputs[key] = isKept ? before?.[key] : value;
  }
  if (before && "vault_id" in inputs && !("vault_id" in before)) throw crash();
  if (before && "vault_id" in inputs && inputs.vault_id !== before.vault_id) {
    throw invalid({ inputs: ["Vault IDs cannot be changed once they have been created."] });
  }
  checkKey(String(inputs.ssh_key_data ?? ""), inputs.ssh_key_unlock);
  return inputs;
}

function checkKey(key: string, passphrase: unknown): void {
  const problem = (field: string, reason: string): Error => invalid({ inputs: { [field]: [reason] } });
  if (key && !/-----BEGIN [A-Z ]*PRIVATE KEY-----[\s\S]+-----END [A-Z ]*PRIVATE KEY-----/.test(key)) {
    throw problem("ssh_key_data", `Invalid certificate or key: ${key.slice(0, 100)}...`);
  }
  const isEncrypted = key.includes("ENCRYPTED");
  if (isEncrypted && !passphrase) throw problem("ssh_key_unlock", "must be set when SSH key is encrypted.");
  if (!isEncrypted && passphrase) throw problem("ssh_key_unlock", "should not be set when SSH key is not encrypted.");
}
