import {
  generateKeyPairSync,
  type KeyPairKeyObjectResult,
  randomBytes,
  randomUUID,
  sign,
  X509Certificate,
} from "node:crypto";
import { bits, integer, objectId, octets, sequence, setOf, TRUE, tagged, time, utf8 } from "./der";

export interface Certificate {
  ca: string;
  cert: string;
  key: string;
}

interface Party extends KeyPairKeyObjectResult {
  name: Buffer;
  keyId: Buffer;
}

const IDS = {
  commonName: "2.5.4.3",
  subjectKeyIdentifier: "2.5.29.14",
  keyUsage: "2.5.29.15",
  subjectAltName: "2.5.29.17",
  basicConstraints: "2.5.29.19",
  authorityKeyIdentifier: "2.5.29.35",
  extKeyUsage: "2.5.29.37",
  serverAuth: "1.3.6.1.5.5.7.3.1",
  ecdsaWithSha256: "1.2.840.10045.4.3.2",
};
const YEAR_MS = 365 * 24 * 3_600_000;

const id = (name: keyof typeof IDS): Buffer => objectId(IDS[name]);

const extension = (name: keyof typeof IDS, value: Buffer, { critical = false } = {}): Buffer =>
  sequence(id(name), ...(critical ? [TRUE] : []), octets(value));

function party(commonName: string): Party {
  const name = sequence(setOf(sequence(id("commonName"), utf8(commonName))));
  return { name, keyId: randomBytes(20), ...generateKeyPairSync("ec", { namedCurve: "P-256" }) };
}

/** An X.509 version 3 certificate in PEM, laid out as in section 4.1 of RFC 5280. */
function issue(issuer: Party, subject: Party, extensions: Buffer[]): string {
  const algorithm = sequence(id("ecdsaWithSha256"));
  const keyIds = [
    extension("subjectKeyIdentifier", octets(subject.keyId)),
    extension("authorityKeyIdentifier", sequence(tagged(0x80, issuer.keyId))),
  ];
  const content = sequence(
    tagged(0xa0, integer(2)),
    integer(1, ...randomBytes(15)),
    algorithm,
    issuer.name,
    sequence(time(new Date(Date.now() - 60_000)), time(new Date(Date.now() + YEAR_MS))),
    subject.name,
    subject.publicKey.export({ type: "spki", format: "der" }),
    tagged(0xa3, sequence(...keyIds, ...extensions)),
  );
  return new X509Certificate(sequence(content, algorithm, bits(sign("sha256", content, issuer.privateKey)))).toString();
}

/** A certificate for 127.0.0.1 under a throw-away authority. Neither private key ever reaches the disk. */
export function makeCertificate(): Certificate {
  // Authorities of several simulators may share one bundle, where a client tells them apart by name.
  const authority = party(`Simulator CA ${randomUUID()}`);
  const server = party("127.0.0.1");
  const keyCertSign = bits(Buffer.of(0b100), 2);
  const [ipAddress, dnsName] = [tagged(0x87, Buffer.of(127, 0, 0, 1)), tagged(0x82, Buffer.from("localhost"))];
  return {
    ca: issue(authority, authority, [
      extension("basicConstraints", sequence(TRUE), { critical: true }),
      extension("keyUsage", keyCertSign, { critical: true }),
    ]),
    cert: issue(authority, server, [
      extension("basicConstraints", sequence()),
      extension("extKeyUsage", sequence(id("serverAuth"))),
      extension("subjectAltName", sequence(ipAddress, dnsName)),
    ]),
    key: String(server.privateKey.export({ type: "pkcs8", format: "pem" })),
  };
}
