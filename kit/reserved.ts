const RESERVED_SYSTEMS = ["steady", "awx", "cloudavenue", "oci", "vcd", "vra"] as const;

/** A token that only this library may define. Its own definitions are checked against this type. */
export type ReservedToken = `${(typeof RESERVED_SYSTEMS)[number]}:${string}`;

/** Whether the token, or the system's name, is one of this library's or could be in a later release. */
export function isReserved(token: string): boolean {
  const [system] = token.toLowerCase().split(":");
  return RESERVED_SYSTEMS.some((name) => name === system);
}
