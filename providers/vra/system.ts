import { defineSystem } from "../../kit";
import { loginOf, server, settings } from "./settings";

export const vraSystem = defineSystem({
  name: "vra",
  isBuiltIn: true,
  settings,
  server,
  requireLogin: loginOf,
  connect: (values, env, _, lookups) =>
    new (require("./client/client") as typeof import("./client/client")).VraClient(values, env, lookups),
});
