export interface Certificate {
  ca: string;
  cert: string;
  key: string;
}

/** A certificate for 127.0.0.1 under a throw-away authority. Neither private key ever reaches the disk. */
export async function makeCertificate(): Promise<Certificate> {
  const { generate } = require("selfsigned") as typeof import("selfsigned");
  const common = { keyType: "ec", algorithm: "sha256", notBeforeDate: new Date(Date.now() - 60_000) } as const;
  // Authorities of several simulators may share one bundle, where a client tells them apart by name.
  const authority = await generate([{ name: "commonName", value: `Simulator CA ${crypto.randomUUID()}` }], {
    ...common,
    extensions: [
      { name: "basicConstraints", cA: true, critical: true },
      { name: "keyUsage", keyCertSign: true, critical: true },
    ],
  });
  const server = await generate([{ name: "commonName", value: "127.0.0.1" }], {
    ...common,
    ca: { key: authority.private, cert: authority.cert },
    extensions: [
      { name: "basicConstraints", cA: false },
      { name: "extKeyUsage", serverAuth: true },
      {
        name: "subjectAltName",
        altNames: [
          { type: 7, ip: "127.0.0.1" },
          { type: 2, value: "localhost" },
        ],
      },
    ],
  });
  return { ca: `${authority.cert.trim()}\n`, cert: server.cert, key: server.private };
}
