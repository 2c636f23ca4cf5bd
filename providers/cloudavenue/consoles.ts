/** An organization's name is one of these prefixes, `ocb` and seven digits. */
const CONSOLES: ReadonlyMap<string, string> = new Map([
  ["cav01ev01", "https://console1.cloudavenue.orange-business.com"],
  ["cav01iv02", "https://console2.cloudavenue.orange-business.com"],
  ["cav02ev04", "https://console4.cloudavenue.orange-business.com"],
  ["cav02iv05", "https://console5.cloudavenue-cha.itn.intraorange"],
  ["cav01iv07", "https://console7.cloudavenue-vdr.itn.intraorange"],
  ["cav01iv08", "https://console8.cloudavenue-vdr.itn.intraorange"],
  ["cav00vv09", "https://console9.cloudavenue.orange-business.com"],
  ["cav01vv09", "https://console9.cloudavenue.orange-business.com"],
  ["cav02vv09", "https://console9.cloudavenue.orange-business.com"],
]);

/** The address of the console that serves an organization. */
export function consoleOf(org: string): string | undefined {
  return CONSOLES.get(/^(\w{9})ocb\d{7}$/.exec(org)?.[1] ?? "");
}
