import assert from "node:assert/strict";
import { createPublicKey } from "node:crypto";
import { fingerprintOf } from "../../../simulators/oci/accounts";
import { signatureFault } from "../../../simulators/oci/signature";
import { failure, send, withOci } from "./support";

// The test vectors of Oracle's "Request Signatures" page and of oracle/oci-go-sdk.
const KEY = createPublicKey({
  key: Buffer.from(
    "MIGfMA0GCSqGSIb3DQEBAQUAA4GNADCBiQKBgQDCFENGw33yGihy92pDjZQhl0C36rPJj+CvfSC8+q28hxA161QFNUd13wuCTUcq0Qd2qsBe/2hFyc2DCJJg0h1L78+6Z4UMR7EOcpfdUE9Hf3m/hs+FUR45uBJeDK1HSFHD8bHKD6kv8FPGfJTotc+2xjJwoYi+1hqp1fIekaxsyQIDAQAB",
    "base64",
  ),
  format: "der",
  type: "spki",
});
const DATE = "Thu, 05 Jan 2014 21:31:40 GMT";
const GET = {
  method: "GET",
  target:
    "/20160918/instances?availabilityDomain=Pjwf%3A%20PHX-AD-1&compartmentId=ocid1.compartment.oc1..aaaaaaaam3we6vgnherjq5q2idnccdflvjsnog7mlr6rtdb25gilchfeyjxa&displayName=TeamXInstances&volumeId=ocid1.volume.oc1.phx.abyhqljrgvttnlx73nmrwfaux7kcvzfs3s66izvxf2h4lgvyndsdsnoiwr5q",
  names: "date (request-target) host",
  signature:
    "GBas7grhyrhSKHP6AVIj/h5/Vp8bd/peM79H9Wv8kjoaCivujVXlpbKLjMPeDUhxkFIWtTtLBj3sUzaFj34XE6YZAHc9r2DmE4pMwOAy/kiITcZxa1oHPOeRheC0jP2dqbTll8fmTZVwKZOKHYPtrLJIJQHJjNvxFWeHQjMaR7M=",
};
const POST = {
  method: "POST",
  target: "/20160918/volumeAttachments",
  names: "date (request-target) host content-length content-type x-content-sha256",
  signature:
    "Mje8vIDPlwIHmD/cTDwRxE7HaAvBg16JnVcsuqaNRim23fFPgQfLoOOxae6WqKb1uPjYEl0qIdazWaBy/Ml8DRhqlocMwoSXv0fbukP8J5N80LCmzT/FFBvIvTB91XuXI3hYfP9Zt1l7S6ieVadHUfqBedWH0itrtPJBgKmrWso=",
};

function faultOf({ names, signature, ...request }, skew = 0) {
  const headers = new Headers({
    date: DATE,
    host: "iaas.us-phoenix-1.oraclecloud.com",
    "content-length": "316",
    "content-type": "application/json",
    "x-content-sha256": "V9Z20UJTvkvpJ50flBzKE32+6m2zJjweHpDMX/U4Uy0=",
    authorization: `Signature version="1",headers="${names}",keyId="k",algorithm="rsa-sha256",signature="${signature}"`,
  });
  return signatureFault({ ...request, headers }, () => KEY, Date.parse(DATE) + skew);
}

describe("OCI simulator: signatures", () => {
  it("accepts the published vectors, with header names in any case", () => {
    assert.equal(faultOf(GET), undefined);
    assert.equal(faultOf(POST), undefined);
    assert.equal(faultOf({ ...POST, names: POST.names.toUpperCase() }), undefined);
    assert.equal(
      fingerprintOf(KEY.export({ type: "spki", format: "pem" })),
      "73:61:a2:21:67:e0:df:be:7e:4b:93:1e:15:98:a5:b7",
    );
  });

  it("refuses another target, order, body or time, and a header left unsigned", () => {
    assert.match(faultOf({ ...GET, target: GET.target.replace("%20", "+") }), /signature does not match/);
    assert.match(faultOf({ ...GET, names: "host date (request-target)" }), /signature does not match/);
    assert.match(faultOf({ ...POST, body: Buffer.from("{}") }), /does not match the body/);
    assert.match(faultOf({ ...POST, names: GET.names }), /content-length is not signed/);
    assert.match(faultOf(GET, 301_000), /5 minutes/);
  });

  it(
    "accepts a security token until it expires, and shows its clock when it refuses a date",
    withOci(async (sim) => {
      const path = `instances?compartmentId=${sim.env.OCI_COMPARTMENT_ID}`;
      const keyId = `ST$${sim.oci.issueSecurityToken()}`;
      assert.equal((await send(sim, "GET", path, undefined, { keyId })).status, 200);
      sim.inject({ fault: "expiredLogin" });
      assert.equal(failure(await send(sim, "GET", path, undefined, { keyId })), "401 NotAuthenticated");
      sim.oci.skewClock(3_600_000);
      const refused = await send(sim, "GET", path);
      assert.equal(refused.status, 401);
      assert.ok(Date.parse(refused.headers.date) > Date.now() + 3_000_000);
      assert.ok(refused.headers["opc-request-id"]);
    }),
  );
});
