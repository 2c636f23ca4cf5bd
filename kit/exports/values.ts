// Plain values, and paths into them.
export { canonicalAddress, networkAddress, parseBlock } from "../../core/values/address";
export { parseVariableData, parseVariables } from "../../core/values/ansible-variables";
export { editVariables, type VariablesEdit } from "../../core/values/editing/edit-variables";
export { isExactNumber, toDocument } from "../../core/values/exact";
export { shortHash } from "../../core/values/hash";
export { parseJson, stringifyJson } from "../../core/values/json";
export { checkNesting, checkTextSize, LimitExceeded } from "../../core/values/limits";
export { mapOf } from "../../core/values/map-of";
export { child, covers, formatPath, type Path, parsePath, valueAt } from "../../core/values/path";
export { parseYaml } from "../../core/values/plain-yaml";
export { pythonStrip } from "../../core/values/python-text";
export { same } from "../../core/values/same";
export { hasUnknown, UNKNOWN } from "../../core/values/unknown";
export { UUID, UUID_PATTERN } from "../../core/values/uuid";
export { isMap, own, type Value, type ValueMap } from "../../core/values/value";
