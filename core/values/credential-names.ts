/** Found anywhere in a name, whatever its case and separators. */
const PASSWORD_PART =
  /passw(?:or)?d|passw0rd|passwort|passphrase|passcode|kennwort|motdepasse|secret(?!ar)|token(?!i[sz])|(?:api|priv|private|access|auth)key/;

/** These are also parts of harmless words, so they count only as a word, or as the end of one as in `rootpw`. */
const PASSWORD_WORD =
  /^(?:psk|mdp|psw|pswd|pword)$|(?:pwd|pw|(?<!by|com|sur|tres|over|under|multi)pass)$|^(?:pwd|pass)(?:db|admin|root|prod)/;

/** Often a credential, but often the name of one, or a setting. */
const OTHER_PART =
  /credential|userdata|customdata|connectionstring|connstr|authorization|(?:licen[cs]e|product|activation|encryption|signing|master|shared|account|client|unseal|app|ssl|tls)key/;
const OTHER_WORD = /^(?:auth|creds?|pin|t?otp|jwt|bearer|pat|sas|sig|signature|hmac|salt|cookie|community)$/;

/** A word before `key` that makes it no credential. */
const HARMLESS_KEY = /^(?:pub|public|authorized|ssh|host|gpg|partition|sort|foreign|tag|label|cache|routing|the|a)$/;

/** A last word by which a name says something about a credential, and does not hold one. */
const DESCRIBING_WORD =
  /^(?:file|filename|path|dir|url|uri|endpoint|port|ids?|ocid|arn|name|type|method|mode|version|length|ttl|days|age|expiry|lifetime|timeout|policy|enabled|required|authentication)$/;

/** How surely a name says that its value is a credential. */
export type Certainty = "sure" | "possible";

const wordsOf = (name: string): string[] =>
  (name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []).map((word) => word.toLowerCase());

/** Judges a key, a variable or a flag. `dbPass`, `DB_PWD` and `api-token-prod` all name a credential. */
export function namesCredential(name: string): Certainty | undefined {
  const words = wordsOf(name);
  const joined = name.toLowerCase().replace(/[^a-z\d]/g, "");
  // Vault's AppRole calls its password a secret id.
  if (DESCRIBING_WORD.test(words.at(-1) ?? "") && !joined.endsWith("secretid")) return undefined;
  if (PASSWORD_PART.test(joined) || words.some((word) => PASSWORD_WORD.test(word))) return "sure";
  const isKey = (word: string, index: number): boolean =>
    /^keys?$/.test(word) && index > 0 && !HARMLESS_KEY.test(words[index - 1] ?? "");
  const isPossible =
    OTHER_PART.test(joined) || words.some((word, index) => OTHER_WORD.test(word) || isKey(word, index));
  return isPossible ? "possible" : undefined;
}

/** A switch, or a template's reference to a value that is kept elsewhere. */
const NO_CREDENTIAL = /^(?:true|false|yes|no|on|off|null|none|\{\{ *[\w.]+ *\}\}|\$\{[\w.]+\})?$/i;

/** Whether this text could be the credential that its name announces. */
export const couldBeCredential = (text: string): boolean => !NO_CREDENTIAL.test(text.trim());
