// A job template's survey. It is written whole, and a password's default reads as a mask.
import { declare, hasUnknown, mapOf, type Path, type SecretsContext, type Value, type ValueMap } from "../../../kit";
import type { AwxTypes, Storage } from "../declarations";
import { ENCRYPTED } from "../objects";
import { canonicalSurvey, parseSurvey, questionsOf } from "../survey";

/** The defaults of the password questions, by variable. */
const passwordsIn = (survey: Value | undefined): Map<Value | undefined, Value> =>
  new Map(
    questionsOf(survey).flatMap(({ type, variable, default: preset }) =>
      type === "password" && preset ? [[variable, preset]] : [],
    ),
  );

export async function secretSurvey({ args: { survey } }: SecretsContext<AwxTypes>): Promise<Path[]> {
  const mayBePassword = ({ type, default: preset }: ValueMap): boolean =>
    !!preset && (type === "password" || hasUnknown(type));
  return questionsOf(survey).some(mayBePassword) ? [["survey"]] : [];
}

const storage: Storage = {
  /** A mask stands for the password that was last written under its variable, as long as the program gives one. */
  async read({ client, args, scratch, previous, model, field }, row) {
    const stored = mapOf((await client.request("GET", `${model.collection}/${row.id}/${field.column}/`)).json<Value>());
    const declared = passwordsIn(args.survey);
    const written = passwordsIn(scratch.survey ?? (previous ? previous.applied.survey : args.survey));
    const spec = questionsOf(stored).map((question) => {
      const { variable, default: preset } = question;
      const isOurs = preset === ENCRYPTED && (declared.get(variable) ?? ENCRYPTED) !== ENCRYPTED;
      return isOurs ? { ...question, default: written.get(variable) ?? ENCRYPTED } : question;
    });
    return { value: spec.length === 0 ? {} : { ...stored, spec } };
  },

  plan:
    async ({ client, scratch, warn }, desired, live) =>
    async (path) => {
      if (questionsOf(desired).length === 0) return void (await client.request("DELETE", path));
      await client.request("POST", path, { json: mapOf(desired), repeatable: true });
      scratch.survey = desired;
      if (passwordsIn(desired).size > 0 && passwordsIn(live?.value).size === 0)
        warn(
          "Unverifiable: the server does not report the survey's passwords, so a change made outside cannot be seen.",
        );
    },
};

const options = {
  storage,
  wire: "survey_spec",
  aliases: ["surveySpec"],
  doc: "The questions of a launch: `{ name, description, spec }` or the list `spec` alone, also as text. It is owned whole, and is a secret if a password has a default.",
} as const;

export const survey = declare<string | object, ValueMap, typeof options>(
  { kind: "leaf", type: "survey", parse: parseSurvey, canonical: canonicalSurvey, cleared: {} },
  options,
);
