import { createHash, sign } from "node:crypto";
import { readFileSync } from "node:fs";
import axios from "axios";
import { OCI_IDS, startOci } from "../../../simulators/oci";

/** Runs `test` on a simulator of its own. */
export function withOci(test, options = {}) {
  return async () => {
    const sim = await startOci(options);
    try {
      await test(sim);
    } finally {
      await sim.close();
    }
  };
}

export const launchBody = (sim, more = {}) => ({
  availabilityDomain: sim.env.OCI_AVAILABILITY_DOMAIN,
  compartmentId: OCI_IDS.compartment,
  shape: OCI_IDS.flexShape,
  shapeConfig: { ocpus: 2 },
  sourceDetails: { sourceType: "image", imageId: OCI_IDS.linuxImage },
  createVnicDetails: { subnetId: OCI_IDS.publicSubnet },
  ...more,
});

/** One request, signed as the user unless `keyId` says otherwise. */
export function send({ url, env }, method, path, body?, { keyId = "", ...headers } = {}) {
  const target = `/20160918/${path}`;
  const data = ["POST", "PUT"].includes(method) ? Buffer.from(JSON.stringify(body) ?? "") : undefined;
  const signed = {
    date: new Date().toUTCString(),
    host: new URL(url).host,
    ...(data && {
      "content-length": data.length,
      "content-type": "application/json",
      "x-content-sha256": createHash("sha256").update(data).digest("base64"),
    }),
  };
  const lines = Object.entries({ "(request-target)": `${method.toLowerCase()} ${target}`, ...signed });
  const text = Buffer.from(lines.map((line) => line.join(": ")).join("\n"));
  const signature = sign("sha256", text, readFileSync(env.OCI_CLI_KEY_FILE)).toString("base64");
  const id = keyId || `${env.OCI_CLI_TENANCY}/${env.OCI_CLI_USER}/${env.OCI_CLI_FINGERPRINT}`;
  const names = lines.map(([name]) => name).join(" ");
  const authorization = `Signature headers="${names}",keyId="${id}",algorithm="rsa-sha256",signature="${signature}"`;
  const all = { ...signed, ...headers, authorization };
  return axios.request({ method, url: url + target, data, headers: all, proxy: false, validateStatus: null });
}

export const get = async (sim, path) => (await send(sim, "GET", path)).data;

export const failure = ({ status, data }) => `${status} ${data.code}`;
