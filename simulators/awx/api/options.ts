import type { Model } from "../models/model";
import type { Values } from "../store/table";

/** The answer to OPTIONS, from which the `awx` command takes its flags. Without `posted` it offers no POST. */
export function describe(name: string, listed: Model["fields"], posted?: Model["fields"]): Values {
  const entries = (fields: Model["fields"], more: (byDefault: unknown) => Values): Values =>
    Object.fromEntries(
      Object.entries(fields).map(([key, { type, choices, default: byDefault }]) => [
        key,
        { type, label: key, help_text: "", choices: choices?.map((one) => [one, String(one)]), ...more(byDefault) },
      ]),
    );
  return {
    name,
    description: "",
    renders: ["application/json", "text/html"],
    parses: ["application/json"],
    actions: {
      GET: entries(listed, () => ({ filterable: true })),
      POST: posted && entries(posted, (byDefault) => ({ required: byDefault === undefined, default: byDefault })),
    },
    search_fields: ["description", "name"].filter((key) => key in listed),
  };
}
