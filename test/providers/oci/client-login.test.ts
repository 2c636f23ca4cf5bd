import assert from "node:assert/strict";
import { createPrivateKey, createPublicKey, generateKeyPairSync, verify } from "node:crypto";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openConnection } from "../../../core/connection/connection";
import type { OciClient } from "../../../providers/oci/client/client";
import { regionEndpoint } from "../../../providers/oci/client/regions";
import { coveredHeaders, fingerprintOf, signingText } from "../../../providers/oci/client/signature";
import { ociSystem } from "../../../providers/oci/system";
import { OCI_IDS, type OciSimulator, startOci } from "../../../simulators/oci";

describe("OCI signing, on Oracle's test vectors", () => {
  const spki =
    "MIGfMA0GCSqGSIb3DQEBAQUAA4GNADCBiQKBgQDCFENGw33yGihy92pDjZQhl0C36rPJj+CvfSC8+q28hxA161QFNUd13wuCTUcq0Qd2qsBe/2hFyc2DCJJg0h1L78+6Z4UMR7EOcpfdUE9Hf3m/hs+FUR45uBJeDK1HSFHD8bHKD6kv8FPGfJTotc+2xjJwoYi+1hqp1fIekaxsyQIDAQAB";
  const key = createPublicKey({ key: Buffer.from(spki, "base64"), format: "der", type: "spki" });
  const covered = (method, path, body?) =>
    coveredHeaders(
      { method, url: new URL(`https://iaas.us-phoenix-1.oraclecloud.com/20160918/${path}`), headers: {}, body },
      "Thu, 05 Jan 2014 21:31:40 GMT",
    );
  const verifies = (headers, signature) =>
    verify("sha256", Buffer.from(signingText(headers)), key, Buffer.from(signature, "base64"));

  it("builds the text of a GET", () => {
    const path =
      "instances?availabilityDomain=Pjwf%3A%20PHX-AD-1&compartmentId=ocid1.compartment.oc1..aaaaaaaam3we6vgnherjq5q2idnccdflvjsnog7mlr6rtdb25gilchfeyjxa&displayName=TeamXInstances&volumeId=ocid1.volume.oc1.phx.abyhqljrgvttnlx73nmrwfaux7kcvzfs3s66izvxf2h4lgvyndsdsnoiwr5q";
    const signature =
      "GBas7grhyrhSKHP6AVIj/h5/Vp8bd/peM79H9Wv8kjoaCivujVXlpbKLjMPeDUhxkFIWtTtLBj3sUzaFj34XE6YZAHc9r2DmE4pMwOAy/kiITcZxa1oHPOeRheC0jP2dqbTll8fmTZVwKZOKHYPtrLJIJQHJjNvxFWeHQjMaR7M=";
    assert.ok(verifies(covered("GET", path), signature));
    assert.ok(!verifies(covered("DELETE", path), signature));
  });

  it("builds the text of a POST, given the hash of the vector's body", () => {
    const headers = covered("POST", "volumeAttachments", Buffer.alloc(316));
    const signature =
      "Mje8vIDPlwIHmD/cTDwRxE7HaAvBg16JnVcsuqaNRim23fFPgQfLoOOxae6WqKb1uPjYEl0qIdazWaBy/Ml8DRhqlocMwoSXv0fbukP8J5N80LCmzT/FFBvIvTB91XuXI3hYfP9Zt1l7S6ieVadHUfqBedWH0itrtPJBgKmrWso=";
    assert.ok(verifies({ ...headers, "x-content-sha256": "V9Z20UJTvkvpJ50flBzKE32+6m2zJjweHpDMX/U4Uy0=" }, signature));
    assert.equal(covered("POST", "x")["x-content-sha256"], "47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU=");
  });

  it("works out the fingerprint", () => {
    assert.equal(fingerprintOf(key), "73:61:a2:21:67:e0:df:be:7e:4b:93:1e:15:98:a5:b7");
  });
});

describe("OCI regions", () => {
  it("become endpoints", () => {
    const hosts = {
      " PHX": "us-phoenix-1.oraclecloud.com",
      "us-gov-ashburn-1": "us-gov-ashburn-1.oraclegovcloud.com",
      "eu-madrid-2": "eu-madrid-2.oraclecloud.eu",
      nja: "ap-chiyoda-1.oraclecloud8.com",
      "xx-new-1": "xx-new-1.oraclecloud.com",
      "rack1.example.com:8443": "rack1.example.com:8443",
    };
    for (const [region, host] of Object.entries(hosts)) assert.equal(regionEndpoint(region), `https://iaas.${host}`);
    assert.equal(regionEndpoint("xx-new-1", "realm.example"), "https://iaas.xx-new-1.realm.example");
    assert.throws(() => regionEndpoint("https://rack1.example.com"), /oci:endpoint/);
  });
});

describe("OCI logins", () => {
  let sim: OciSimulator;
  let home: string;
  let pem: string;
  const { tenancy, user } = OCI_IDS;

  const write = (name, text) => {
    fs.writeFileSync(join(home, name), text);
    return join(home, name);
  };
  const open = (env, config = {}) =>
    openConnection(ociSystem, { get: (key) => config[key.replace("oci:", "")] }, { HOME: home, ...env });
  const connect = async (env, config = {}) =>
    (await open({ OCI_CLI_ENDPOINT: sim.url, ...env }, config).client()) as OciClient;
  const rename = async (client) => {
    const path = `/instances/${sim.oci.addInstance().id}`;
    assert.equal((await client.call("PUT", path, { json: { displayName: "né" } })).body.displayName, "né");
    assert.equal((await client.call("POST", path, { query: { action: "STOP" } })).body.lifecycleState, "STOPPING");
  };
  const works = async (env, config = {}) => rename(await connect(env, config));

  before(async () => {
    sim = await startOci();
    pem = fs.readFileSync(sim.env.OCI_CLI_KEY_FILE, "utf8");
  });
  after(() => sim.close());
  beforeEach(() => {
    sim.reset();
    home = fs.mkdtempSync(join(tmpdir(), "oci-"));
    fs.mkdirSync(join(home, ".oci"));
  });
  afterEach(() => fs.rmSync(home, { recursive: true }));

  it("takes the CLI's variables, Terraform's, or config", async () => {
    await works(sim.env);
    await works({ TF_VAR_tenancy_ocid: tenancy, OCI_USER_OCID: user, TF_VAR_private_key: pem.replaceAll("\n", "\\n") });
    const config = { tenancyOcid: tenancy, userOcid: user, privateKeyPath: write("key", `${pem}OCI_API_KEY`) };
    await works({ OCI_CLI_KEY_CONTENT: "another key" }, config);
  });

  it("takes a profile with an encrypted key, from a file saved on Windows", async () => {
    const passphrase = "a#b;c=d";
    for (const type of ["pkcs1", "pkcs8"] as const) {
      write("key", createPrivateKey(pem).export({ type, format: "pem", cipher: "aes-128-cbc", passphrase }));
      const text = `\uFEFF[DEFAULT]\n# note\ntenancy = ${tenancy}\nuser=other\nkey_file=~/key\n[a.b]\nUser=${user}\npass_phrase=${passphrase}\n`;
      write(".oci/config", text.replaceAll("\n", "\r\n"));
      await works({ OCI_CLI_USER: "outranked" }, { configFileProfile: "a.b" });
    }
    await assert.rejects(works({}), /is encrypted/);
    await assert.rejects(works({ OCI_CLI_PASSPHRASE: "wrong" }), /cannot be decrypted/);
    await assert.rejects(works({ OCI_CLI_PROFILE: "c" }), /no profile \[c\]. It has: DEFAULT, a.b/);
  });

  it("follows a session's token as it is renewed", async () => {
    write("key", pem);
    write("token", `${sim.oci.issueSecurityToken()}\n`);
    write(".oci/config", "[DEFAULT]\nuser=other\n[S]\nkey_file=~/key\nsecurity_token_file=~/token");
    const client = await connect({ OCI_CLI_PROFILE: "S" });
    await rename(client);
    sim.inject({ fault: "expiredLogin" });
    await assert.rejects(rename(client), /401.*oci session refresh/);
    write("token", sim.oci.issueSecurityToken());
    await rename(client);
  });

  it("signs through a module built on oci-common, and tries no other principal unasked", async () => {
    const details = JSON.stringify([tenancy, user, sim.env.OCI_CLI_FINGERPRINT, pem, null]);
    const signer = write(
      "signer.js",
      `const common = require(${JSON.stringify(require.resolve("oci-common"))});
       module.exports = async () => new common.DefaultRequestSigner(new common.SimpleAuthenticationDetailsProvider(...${details}));`,
    );
    await works({}, { signer, auth: "InstancePrincipal" });
    await assert.rejects(works({ OCI_CLI_AUTH: "instance_principal" }), /name a signer module/);
    await assert.rejects(works({}, { signer: "./absent.js" }), /absent.js failed: Cannot find module/);
    await assert.rejects(works({}, { signer: write("empty.js", "") }), /must export/);
  });

  it("names the cause of a failed login", async () => {
    await assert.rejects(works({}), /missing the private key/);
    await assert.rejects(works({ ...sim.env, OCI_CLI_FINGERPRINT: "aa:bb" }), /not the private key's/);
    const curve = generateKeyPairSync("ed25519").privateKey.export({ type: "pkcs8", format: "pem" });
    await assert.rejects(works({ ...sim.env, OCI_CLI_KEY_CONTENT: curve }), /not an RSA key/);
    sim.oci.skewClock(600_000);
    await assert.rejects(works(sim.env), /clock is 10 minutes/);
  });

  it("keeps the environment's login from a server named elsewhere", () => {
    const { OCI_CLI_ENDPOINT: _endpoint, OCI_CLI_REGION: _region, ...login } = sim.env;
    const elsewhere = { endpoint: "http://127.0.0.1:1" };
    assert.throws(() => open(sim.env, elsewhere), /names another server/);
    assert.throws(() => open({ ...login, OCI_CLI_REGION: "a.localhost" }, elsewhere), /names another server/);
    assert.throws(() => open({ ...login, OCI_CLI_REGION: "a.localhost" }, { region: "b.localhost" }), /another server/);
    assert.equal(open(login, elsewhere).server, elsewhere.endpoint);
    assert.equal(open(sim.env, { endpoint: `${sim.url}/20160918/` }).server, sim.url);
  });

  it("trusts an appliance's CA only when given it", async () => {
    const secure = await startOci({ tls: true });
    try {
      const { OCI_CLI_CERT_BUNDLE: bundle, ...env } = secure.env;
      const list = async (more = {}) =>
        (await connect({ ...env, ...more })).list("/instances", { compartmentId: OCI_IDS.compartment });
      await assert.rejects(list(), /certificate is not trusted/);
      assert.deepEqual(await list({ OCI_CLI_CERT_BUNDLE: bundle }), []);
      write(".oci/oci_cli_rc", `[DEFAULT]\ncert-bundle=${bundle}`);
      assert.deepEqual(await list(), []);
    } finally {
      await secure.close();
    }
  });
});
