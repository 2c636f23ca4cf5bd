import { delimiter, dirname, join } from "node:path";

/** Variables to set. One that is `undefined` is left unset. */
export type Environment = Record<string, string | undefined>;

/** All that passes from the user's environment besides PATH: what a system needs to start a process and print text. */
const ALLOWED = ["LANG", "LC_ALL", "TZ", "SystemRoot", "ComSpec", "PATHEXT"];

/**
 * An environment that knows nothing of the user's logins, servers or proxies, and whose home is the folder `home`.
 * It is built from an allow list, because a deny list would miss the next vendor's variable.
 */
export function isolatedEnvironment(home: string, firstOnPath?: string): Environment {
  // A version manager's `node` shim needs the real home folder, so the running binary goes ahead of it.
  const path = [firstOnPath, dirname(process.execPath), process.env.PATH];
  return {
    ...Object.fromEntries(ALLOWED.map((name) => [name, process.env[name]])),
    PATH: path.filter(Boolean).join(delimiter),
    HOME: home,
    USERPROFILE: home,
    // The CLI refuses to start when it can name no user, as in a container with an arbitrary user id.
    USER: "sandbox",
    TMPDIR: home,
    TEMP: home,
    PULUMI_HOME: join(home, ".pulumi"),
    PULUMI_SKIP_UPDATE_CHECK: "true",
    PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION: "true",
  };
}
