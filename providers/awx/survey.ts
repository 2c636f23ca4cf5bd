// A survey as a program gives it, as AWX stores it, and as two of them compare.
import {
  boolean,
  choice,
  type Field,
  hasUnknown,
  InvalidValue,
  identifier,
  integer,
  isMap,
  type Leaf,
  mapOf,
  number,
  type Path,
  parseYaml,
  snakeCase,
  text,
  UNKNOWN,
  type Value,
  type ValueMap,
  wrongType,
} from "../../kit";

const CHOICES = ["multiplechoice", "multiselect"];

const SETTINGS: Readonly<Record<string, Field>> = {
  variable: identifier(),
  question_name: text(),
  question_description: text(),
  type: choice(["text", "textarea", "password", ...CHOICES, "integer", "float"]),
  required: boolean(),
  min: number(),
  max: number(),
};

/** What AWX's forms leave in a question for their own use. */
const FORM_KEYS = ["new_question", "formattedChoices"];
const KNOWN_KEYS = [...Object.keys(SETTINGS), "default", "choices", ...FORM_KEYS];

export const questionsOf = (survey: Value | undefined): ValueMap[] => {
  const { spec } = mapOf(survey);
  return Array.isArray(spec) ? spec.map(mapOf) : [];
};

const linesOf = (value: Value): Value =>
  typeof value === "string" ? value.split(/\r\n?|\n/).filter((line) => line.trim() !== "") : value;

function parsedAt(path: Path, { shape }: Field, value: Value): Value {
  try {
    return hasUnknown(value) ? value : (shape as Leaf).parse(value);
  } catch (error) {
    throw error instanceof InvalidValue ? new InvalidValue(error.message, path) : error;
  }
}

/** AWX converts nothing, so a default must have its question's type. */
function defaultOf(path: Path, type: Value | undefined, given: Value): Value {
  if (given === "" || type === UNKNOWN || hasUnknown(given)) return given;
  if (type === "multiselect" && Array.isArray(given)) return given.join("\n");
  return parsedAt(path, type === "integer" ? integer() : type === "float" ? number() : text(), given);
}

function parseQuestion(given: Value, path: Path): Value {
  if (given === UNKNOWN) return given;
  if (!isMap(given)) throw new InvalidValue(wrongType("an object", given).message, path);
  const question: ValueMap = { required: false };
  for (const [spelled, value] of Object.entries(given)) {
    if (value === null || value === undefined) continue;
    // AWX keeps keys that it does not know, and so does this.
    const key = KNOWN_KEYS.includes(snakeCase(spelled)) ? snakeCase(spelled) : spelled;
    const field = Object.hasOwn(SETTINGS, key) && value !== "" ? SETTINGS[key] : undefined;
    question[key] = field ? parsedAt([...path, spelled], field, value) : value;
  }
  const needed = ["variable", "question_name", "type", ...(CHOICES.includes(String(question.type)) ? ["choices"] : [])];
  const absent = needed.find((key) => !question[key]);
  if (absent) throw new InvalidValue("is required", [...path, absent]);
  if (question.default !== undefined)
    question.default = defaultOf([...path, "default"], question.type, question.default);
  return question;
}

/** The body that AWX takes. A survey without questions is none, and reads as `{}`. */
export function parseSurvey(input: Value): Value {
  const given = typeof input === "string" ? (parseYaml(input) ?? {}) : input;
  if (typeof given !== "object") throw wrongType("a survey, or a list of questions", given);
  const { name, description, spec = [], ...rest } = Array.isArray(given) ? ({ spec: given } as ValueMap) : mapOf(given);
  const [stray] = Object.keys(rest);
  if (stray) throw new InvalidValue(`is not part of a survey, which has name, description and spec`, [stray]);
  const heading = {
    name: parsedAt(["name"], text(), name ?? ""),
    description: parsedAt(["description"], text(), description ?? ""),
  };
  if (spec === UNKNOWN) return { ...heading, spec };
  if (!Array.isArray(spec)) throw new InvalidValue(wrongType("a list of questions", spec).message, ["spec"]);
  const questions = spec.map((question, at) => parseQuestion(question, ["spec", at]));
  const variables = new Set<Value>();
  for (const [at, question] of questions.entries()) {
    const { variable = UNKNOWN } = mapOf(question);
    if (variables.has(variable)) throw new InvalidValue("is that of an earlier question", ["spec", at, "variable"]);
    if (variable !== UNKNOWN) variables.add(variable);
  }
  return questions.length === 0 ? {} : { ...heading, spec: questions };
}

/** A question without what means nothing: empty settings, and the limits or choices that its type does not have. */
function canonicalQuestion(question: ValueMap): ValueMap {
  const isChoice = CHOICES.includes(String(question.type));
  const isNumber = question.type === "integer" || question.type === "float";
  const idle = [...FORM_KEYS, ...(isChoice ? ["min", "max"] : ["choices"])];
  const entries = Object.entries(question)
    .filter(([key, value]) => !idle.includes(key) && value !== "" && value !== null)
    .filter(([key, value]) => isNumber || key !== "min" || value !== 0)
    .map(([key, value]) => [key, isChoice && (key === "choices" || key === "default") ? linesOf(value) : value]);
  return Object.fromEntries(entries);
}

export function canonicalSurvey(survey: Value): Value {
  const { name = "", description = "" } = mapOf(survey);
  return { name, description, spec: questionsOf(survey).map(canonicalQuestion) };
}
