// What lies below a job template, apart from its lists: the survey and the webhook's key.
import type { Hono } from "hono";
import { isObject } from "../../harness/requests";
import { demand, holds } from "../access";
import { type ApiError, invalid } from "../errors";
import { ENCRYPTED } from "../models/credential";
import { jobTemplate } from "../models/job-template";
import type { Row, Values } from "../store/table";
import { type ApiContext, type ApiEnv, bodyOf, serve } from "./call";
import { locate } from "./locate";

const CHOICES = ["multiplechoice", "multiselect"];
const TYPES = ["text", "textarea", "password", ...CHOICES, "integer", "float"];

const refusal = (error: string): ApiError => invalid({ error });
const questionsOf = (survey: unknown): Values[] => (survey as { spec?: Values[] } | undefined)?.spec ?? [];
const linesOf = (text: string): string[] => text.split(/\r\n?|\n/).filter((line) => line.trim() !== "");

function storedQuestion(given: unknown, at: number, before: readonly Values[]): Values {
  if (!isObject(given)) throw refusal(`Survey question ${at} is not a json object.`);
  const question = { ...given };
  const absent = ["type", "question_name", "variable", "required"].find((key) => !(key in question));
  if (absent) throw refusal(`'${absent}' missing from survey question ${at}`);
  const type = String(question.type);
  if (!TYPES.includes(type)) throw refusal(`'${type}' in survey question ${at} is not one of '${TYPES.join(", ")}'.`);
  const { default: preset = "" } = question;
  const isFitting =
    type === "integer" ? Number.isInteger(preset) : typeof preset === (type === "float" ? "number" : "string");
  if (preset !== "" && !isFitting)
    throw refusal(`Default value ${preset} in survey question ${at} expected to be ${type}.`);
  if (CHOICES.includes(type)) {
    if (!question.choices) throw refusal(`Survey question ${at} of type ${type} must specify choices.`);
    for (const key of ["choices", "default"]) {
      const value = question[key];
      if (typeof value === "string") question[key] = linesOf(value).join("\n");
    }
  }
  if (preset !== ENCRYPTED) return question;
  const kept = before.find((old) => old.variable === question.variable && old.type === "password")?.default;
  if (type === "password" && kept) return { ...question, default: kept };
  throw refusal(`${ENCRYPTED} is a reserved keyword, may not be used for new default in position ${at}.`);
}

function storedSurvey(body: Values, before: unknown): Values {
  const absent = ["name", "description", "spec"].find((key) => !(key in body));
  if (absent) throw refusal(`Field '${absent}' is missing from survey spec.`);
  if (!Array.isArray(body.spec)) throw refusal("Expected list of items for field 'spec'.");
  if (body.spec.length === 0) throw refusal("'spec' doesn't contain any items.");
  const spec = body.spec.map((question, at) => storedQuestion(question, at, questionsOf(before)));
  const repeated = spec.findIndex((one, at) => spec.findIndex(({ variable }) => variable === one.variable) < at);
  if (repeated >= 0)
    throw refusal(`'variable' '${spec[repeated]?.variable}' duplicated in survey question ${repeated}.`);
  return { ...body, spec };
}

function shown({ survey_spec: survey }: Row): Values {
  const masked = (one: Values): Values =>
    one.type === "password" && one.default ? { ...one, default: ENCRYPTED } : one;
  return survey ? { ...survey, spec: questionsOf(survey).map(masked) } : {};
}

function asAdmin(c: ApiContext): Row {
  const row = locate(c, jobTemplate);
  demand(holds(c.var.call, "admin", "job_template", row.id));
  return row;
}

/** The store holds passwords in clear, so that a test can see them. */
export function serveJobTemplates(routes: Hono<ApiEnv>): void {
  const save = (c: ApiContext, surveyFor: (row: Row) => Values | undefined): Response => {
    const row = asAdmin(c);
    c.var.call.server.store.tables.job_template.update(row, { survey_spec: surveyFor(row) });
    return c.body(null, 200);
  };
  serve(routes, "/job_templates/:key/survey_spec", {
    GET: (c) => c.json(shown(locate(c, jobTemplate))),
    POST: (c) => save(c, (row) => storedSurvey(bodyOf(c), row.survey_spec)),
    DELETE: (c) => save(c, () => undefined),
  });
  serve(routes, "/job_templates/:key/webhook_key", { GET: (c) => c.json({ webhook_key: asAdmin(c).webhook_key }) });
}
