import { type Certainty, couldBeCredential, namesCredential } from "../../../core/values/credential-names";

export interface Credential {
  readonly text: string;
  readonly certainty: Certainty;
}

// Every repeat in these patterns is bounded, so that the time stays linear in the text's length.

/** A text that holds one of these holds a credential. */
const SIGNS = [
  /PRIVATE KEY(?: BLOCK)? ?-{4}|PuTTY-User-Key-File|AGE-SECRET-KEY-|OpenVPN Static key/,
  /\$ANSIBLE_VAULT;|\(\(secret:v|\$(?:1|2[abxy]?|5|6|7|y|apr1|argon2id?|pbkdf2[\w-]{0,9})\$[\w./$=,+]{12}/,
  // Base64 of gzip, as cloud-init takes it. What cannot be read is taken for secret.
  /H4sI[\w+/-]{16}/,
  /\b(?:chpasswd|htpasswd|smbpasswd|sshpass|ConvertTo-SecureString)\b|\|\s{0,9}(?:sudo )?passwd\b|\bsudo -S\b|--password-stdin/i,
  /\bnet(?:\.exe)? user \S{1,64} [^\s/]/i,
];

/** The first group that took part is the credential. */
const FORMS = [
  /https?:\/\/([\w-]{20,256})@/g,
  /:\/\/[^\s:/]{0,256}:(?!\d{1,5}\/)(\S{1,256}?)@/g,
  /(?:jdbc:oracle:\w{1,9}:|\bsqlplus (?:-\w{1,9} )?)[\w$#]{1,128}\/(\S{1,256}?)[@\s]|:([^\s:]{1,256})@tcp\(/g,
  /\b(?:Bearer|Basic) ((?=[a-z]{0,64}[\dA-Z](?<! .))[\w.~+/=-]{12,2048})/g,
  /\bIDENTIFIED (?:WITH \w{1,64} )?BY ['"]?([^\s'";]{1,256})/gi,
  /\blogin\s{1,9}\S{1,256}\s{1,9}password\s{1,9}(\S{1,256})/g,
  /\b(?:curl|wget)\b[^\n]{0,256}?\s(?:-u|--user)[ =]?['"]?[^\s:]{1,128}:([^\s'"]{1,256})/g,
  /\b(?:mysql\w{0,9}|mariadb|mongo\w{0,9}|login|useradd|usermod|sshpass)\b[^\n]{0,256}?\s-p ?['"]?([^\s'"-][^\s'"]{0,256})/g,
  /\b(?:redis-cli\b[^\n]{0,256}?\s-a|sqlcmd\b[^\n]{0,256}?\s-P|ldap\w{3,9}\b[^\n]{0,256}?\s-w) ?['"]?([^\s'"]{1,256})/g,
  /\b((?:AKIA|ASIA)[A-Z\d]{16}|eyJ[\w-]{8,512}\.eyJ[\w.-]{8,2048})/g,
  /\b((?:gh[pousr]_|github_pat_|gl(?:pat|rt|dt|ptt)-|xox[a-z]-|xapp-|[sr]k_(?:live|test)_|whsec_|sk-|AIza|ya29\.|hv[sbr]\.|npm_(?!config|package)|pypi-Ag|dckr_pat_|do[opr]_v1_|hf_|tskey-|glsa_|shpat_|SG\.)[\w.-]{16,512})/g,
  /(?:\.atlasv1\.|::server:|hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/|webhook\.office\.com\/)([\w/@-]{16,512})/g,
];

const NAME = /[\w.-]{1,128}/g;

const QUOTED = String.raw`"(?<double>[^"\n]{0,512})"|'(?<single>[^'\n]{0,512})'`;
const REFERENCE = String.raw`(?<reference>\{\{ ?[\w.]{1,128} ?\}\}|\$\{[\w.]{1,128}\})`;
/** Quotes end a value only if nothing is joined to them, as it is in `"""text"""`. */
const VALUE = String.raw`(?:(?:${QUOTED}|${REFERENCE})(?![\w"'$-])|(?<bare>\S{1,512}))`;
const after = (separator: string): RegExp => new RegExp(separator + VALUE, "yi");

/** As in JSON, YAML, INI, XML, a URL's query and most languages. */
const ASSIGNED = after(String.raw`["'\]]{0,2}(?:[ \t]{0,64}(?::=|=>|[:=])|>(?!\s{0,64}<\/))(?<gap>\s{0,256})`);
/** As after a flag, in SQL, in a configuration file without `=`, and in a sentence. */
const SPACED = after(String.raw`(?:["'],)?[ \t]{1,64}(?:is )?`);
/** The other half of a pair such as `name: DB_PASSWORD, value: ...`. */
const PAIRED = new RegExp(String.raw`value["']?[ \t]{0,9}[:=>]\s{0,64}${VALUE}`, "gi");

const SHELL_VARIABLE = /^\$(?:[A-Z]+(?:_[A-Z]+)+|PASSWORD|TOKEN)$/;

function textOf({ double, single, bare }: Partial<Record<string, string>>): string | undefined {
  // A bare value ends where the enclosing syntax resumes.
  const text = double ?? single ?? bare?.replace(/(?<=.)(?:<\/.*|[,;]+|(?<![{].*)[}\]),]+)$/, "") ?? "";
  return couldBeCredential(text) && !SHELL_VARIABLE.test(text) ? text : undefined;
}

function matchAt(pattern: RegExp, text: string, offset: number): Partial<Record<string, string>> | undefined {
  pattern.lastIndex = offset;
  return pattern.exec(text)?.groups;
}

/** The value that follows a credential's name, which ends at `offset`. */
function valueAfter(name: string, certainty: Certainty, text: string, offset: number): Credential | undefined {
  const assigned = matchAt(ASSIGNED, text, offset);
  const spaced = assigned ? undefined : matchAt(SPACED, text, offset);
  const value = textOf(assigned ?? spaced ?? {});
  if (value === undefined) return undefined;
  // On a later line stands the first key of a block, as likely as the credential itself.
  if (assigned) return { text: value, certainty: assigned.gap?.includes("\n") ? "possible" : certainty };
  if (!/[\p{L}\p{N}]/u.test(value)) return undefined;
  if (name.startsWith("-")) return value.startsWith("-") ? undefined : { text: value, certainty };
  // In "the password expires" an ordinary word follows, while `requirepass` is itself no ordinary word.
  const isProse =
    spaced?.bare !== undefined &&
    /^\p{L}\p{Ll}*[.:!?]?$|^.{0,3}$/u.test(value) &&
    /^(?:pass(?:word|phrase)?|secret|token)s?\.?$/i.test(name);
  return isProse || certainty !== "sure" ? undefined : { text: value, certainty: "possible" };
}

function* namedCredentials(text: string): Generator<Credential> {
  let previous = "";
  let hasPair = false;
  for (const { 0: word, index } of text.matchAll(NAME)) {
    const [before, end] = [text.slice(Math.max(0, index - 2), index), index + word.length];
    const isSecondWord = /^key$/i.test(word) && /^\w $/.test(before);
    const certainty = namesCredential(isSecondWord ? `${previous} ${word}` : word);
    // A host, as in `https://auth:8443`, and a file, as in `cp /etc/passwd x`, name nothing.
    const isPlace =
      text.startsWith("://", index - 3) || (/^\S\/$/.test(before) && /^\s+[^\s=]/.test(text.slice(end, end + 64)));
    if (certainty && !isPlace) {
      const credential = valueAfter(word, certainty, text, end);
      if (credential) yield credential;
      hasPair ||= /(?:name|key)["']?\s*[:=>]\s*["']?[\w/ ]{0,32}$/i.test(text.slice(Math.max(0, index - 48), index));
    }
    previous = word;
  }
  if (!hasPair) return;
  for (const { groups = {} } of text.matchAll(PAIRED)) {
    const value = textOf(groups);
    if (value !== undefined) yield { text: value, certainty: "possible" };
  }
}

/** The random characters of an SSH public key now and then spell a credential's name. */
export const withoutPublicKeys = (text: string): string =>
  text.replace(/\b(?:ssh-(?:rsa|dss|ed25519)|ecdsa-sha2-nistp\d{3}) AAAA[A-Za-z\d+/]{16,4096}={0,2}/g, "");

/** The credentials that a text gives away, by a name beside them or by their form. */
export function* credentialsIn(text: string): Generator<Credential> {
  if (SIGNS.some((sign) => sign.test(text))) yield { text, certainty: "possible" };
  for (const form of FORMS) {
    for (const [, ...groups] of text.matchAll(form)) {
      const value = textOf({ double: groups.find(Boolean) });
      if (value !== undefined) yield { text: value, certainty: "sure" };
    }
  }
  yield* namedCredentials(text);
}
