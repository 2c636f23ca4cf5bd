// Every text in a story is a word of its own, so that finding it anywhere tells where it came from.
// Each is also a valid host name and valid base64.

const padded = (prefix: string, serial: number, length: number): string =>
  prefix + String(serial).padStart(length, "0");

export const plainWord = (serial: number): string => padded("val", serial, 5);
/** The program marks it as a secret from the start. */
export const secretWord = (serial: number): string => padded("s3cret", serial, 6);
/** Someone else's value, which may be a password. */
export const theirWord = (serial: number): string => padded("the1rs", serial, 6);
/** What the user makes up while following advice. */
export const spareWord = (serial: number): string => padded("tmp", serial, 5);

export const wordsIn = (text: string): string[] => text.match(/val\d{5}|s3cret\d{6}|the1rs\d{6}/g) ?? [];

export const isBornSecret = (word: string): boolean => word.startsWith("s3cret");
export const isTheirs = (word: string): boolean => word.startsWith("the1rs");

/** A fixed address that no server hands out by itself in a short story. */
export const addressFor = (kind: string, serial: number): string =>
  `${kind === "vm" ? "192.0.2" : "10.0.200"}.${100 + (serial % 150)}`;
