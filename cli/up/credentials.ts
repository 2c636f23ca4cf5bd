// The lock file is committed, so a credential stays out of it even if the program did not mark it secret.
import { canonicalAs } from "../../core/kinds/catalogue";
import { couldBeCredential } from "../../core/values/credential-names";
import type { Path } from "../../core/values/path";
import type { Value } from "../../core/values/value";
import { credentialsIn } from "../adopt/secrets/forms";
import { isCredentialField } from "../check/respelling";

function isCredentialText(path: Path, text: string): boolean {
  // As in `tokenPeriod: "1h"`.
  const isDuration = /\d[a-z]/i.test(text) && canonicalAs("duration", text) !== undefined;
  if (isCredentialField(path) && couldBeCredential(text) && !isDuration) return true;
  // The actions of an IAM policy, such as `secretsmanager:GetSecretValue`, read like a name and its password.
  if (text.includes('"Statement"')) return false;
  return [...credentialsIn(text)].some((found) => found.certainty === "sure" || found.text === text);
}

export function holdsCredential(path: Path, value: Value | undefined): boolean {
  if (typeof value === "string") return isCredentialText(path, value);
  if (typeof value !== "object" || value === null) return false;
  return Object.entries(value).some(([key, inner]) =>
    holdsCredential([...path, Array.isArray(value) ? Number(key) : key], inner),
  );
}
