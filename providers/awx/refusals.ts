import { type HttpResponse, isMap, type Retryable, type Value } from "../../kit";

/** AWX refuses in half a dozen shapes: messages, lists of them, and either under a field's name. */
function reasonsIn(body: Value): string {
  if (Array.isArray(body)) return body.map(reasonsIn).join(" ");
  if (!isMap(body)) return String(body);
  return Object.entries(body)
    .map(([key, inner]) => {
      if (key === "active_jobs" && Array.isArray(inner)) {
        return `It is in use by ${inner
          .filter(isMap)
          .map(({ type, id }) => `${type} ${id}`)
          .join(", ")}.`;
      }
      return (["detail", "error", "msg", "__all__"].includes(key) ? "" : `${key}: `) + reasonsIn(inner);
    })
    .join(" ");
}

/** The refusal of a key quotes its start, which is too little of it for masking to recognise. */
export const explain = (response: HttpResponse): string =>
  reasonsIn(response.json<Value>()).replace(/(Invalid certificate or key): .*/s, "$1.");

/** Someone else made the label, or took away its last use, between the server's look and its write. */
const LABEL_RACE = /^Label (with this .* already exists|matching query does not exist)|constraint "main_\w*label/;

export const retryable: Retryable = (response) => {
  const { status } = response;
  if (status === 409 && "active_jobs" in response.json<object>()) return "busy";
  if (status === 403 && explain(response).includes("still processing events")) return "busy";
  return (status === 400 && LABEL_RACE.test(explain(response))) || undefined;
};
