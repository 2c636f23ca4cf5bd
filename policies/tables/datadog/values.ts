import type { Row } from "../rows";
import { issue, token } from "./names";

const objective = token("ServiceLevelObjective");

export const values: readonly Row[] = [
  { cause: "letter-case", type: objective, path: "tags[*]", form: "lowerCase", certain: true, source: issue(3638) },
  {
    cause: "text-framing",
    type: objective,
    path: "tags[*]",
    form: { replace: /(?<=\S) +(?=\S)/g, by: "_" },
    source: issue(961),
  },
];
