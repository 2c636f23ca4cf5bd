import { parsePath, type Rule, valueAt } from "../../../kit";

const MOST_FREEFORM_TAGS = 10;

/** A rule that reads these paths, and reports on the first. */
const rule = (paths: string[], problem: (...values: unknown[]) => string | false): Rule => ({
  on: paths.map((path) => String(parsePath(path)[0])),
  problem(args) {
    const reason = problem(...paths.map((path) => valueAt(args, path)));
    return reason ? [{ path: parsePath(paths[0] ?? ""), reason }] : [];
  },
});

const notBoth = (path: string, other: string): Rule =>
  rule([path, other], (a, b) => a !== undefined && b !== undefined && `cannot be given along with ${other}`);

const keysLike = (path: string, pattern: RegExp, form: string): Rule =>
  rule([path], (tags) => Object.keys(tags ?? {}).some((key) => !pattern.test(key)) && `each key must be ${form}`);

const tagRules = (prefix: string): Rule[] => [
  rule(
    [`${prefix}freeformTags`],
    (tags) => Object.keys(tags ?? {}).length > MOST_FREEFORM_TAGS && `must have at most ${MOST_FREEFORM_TAGS} tags`,
  ),
  keysLike(`${prefix}definedTags`, /^[^.\s]+\.[^.\s]+$/, "namespace.key"),
  keysLike(
    `${prefix}securityAttributes`,
    /^[^.\s]+\.[^.\s]+\.(value|mode)$/,
    "namespace.key.value or namespace.key.mode",
  ),
];

export const rules: Rule[] = [
  notBoth("shapeConfig.vcpus", "shapeConfig.ocpus"),
  notBoth("createVnicDetails.vlanId", "createVnicDetails.subnetId"),
  notBoth("createVnicDetails.privateIpId", "createVnicDetails.privateIp"),
  notBoth("createVnicDetails.subnetCidr", "createVnicDetails.privateIp"),
  rule(
    ["createVnicDetails.assignPrivateDnsRecord", "createVnicDetails.hostnameLabel"],
    (isAssigned, label) => isAssigned === false && label !== undefined && "must be true with a hostnameLabel",
  ),
  rule(
    ["launchOptions.isPvEncryptionInTransitEnabled", "isPvEncryptionInTransitEnabled"],
    (inner, outer) => (inner ?? outer) !== (outer ?? inner) && "contradicts the argument of the same name; keep one",
  ),
  ...tagRules(""),
  ...tagRules("createVnicDetails."),
];
