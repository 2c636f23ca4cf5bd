// The few ASN.1 types that a certificate needs, in the encoding DER (ITU-T X.690).

/** A tag, a length and up to 65,535 bytes of content. */
export function tagged(tag: number, ...parts: Uint8Array[]): Buffer {
  const content = Buffer.concat(parts);
  const { length } = content;
  const size = length < 0x80 ? [length] : length < 0x100 ? [0x81, length] : [0x82, length >> 8, length & 0xff];
  return Buffer.concat([Buffer.of(tag, ...size), content]);
}

export const TRUE = tagged(0x01, Buffer.of(0xff));
/** Takes the shortest big-endian form, in which a first byte from 0x80 is negative. */
export const integer = (...bytes: number[]): Buffer => tagged(0x02, Buffer.of(...bytes));
export const bits = (bytes: Uint8Array, unused = 0): Buffer => tagged(0x03, Buffer.of(unused), bytes);
export const octets = (bytes: Uint8Array): Buffer => tagged(0x04, bytes);
export const utf8 = (text: string): Buffer => tagged(0x0c, Buffer.from(text));
export const sequence = (...items: Buffer[]): Buffer => tagged(0x30, ...items);
export const setOf = (item: Buffer): Buffer => tagged(0x31, item);

const base128 = (value: number, more = 0): number[] => [
  ...(value < 0x80 ? [] : base128(value >> 7, 0x80)),
  (value & 0x7f) | more,
];

export function objectId(dotted: string): Buffer {
  const [first = 0, second = 0, ...rest] = dotted.split(".").map(Number);
  return tagged(0x06, Buffer.from([40 * first + second, ...rest].flatMap((arc) => base128(arc))));
}

/** RFC 5280 asks for a year of two digits until 2049, and of four from then on. */
export function time(date: Date): Buffer {
  const text = date.toISOString().replace(/[-:T]|\.\d+/g, "");
  return date.getUTCFullYear() < 2050 ? tagged(0x17, Buffer.from(text.slice(2))) : tagged(0x18, Buffer.from(text));
}
