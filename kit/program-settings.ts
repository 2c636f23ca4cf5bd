// Pulumi serializes a provider with the values that its module had in the program. A listed module is loaded anew, in a
// process where the SDK knows neither the config nor the stack, and says nothing about that.
import type { Config } from "../core/connection/system";
import { SteadyError } from "../core/errors";
import { lazy } from "../core/lazy";
import type { Definition } from "../core/lifecycle/definition";

type Getters = Record<string, (...args: unknown[]) => unknown>;

/** In serialized code, an output that was captured gives its value through `get()`. */
const openSecrets = lazy((): void => {
  const getters: Getters = require("@pulumi/pulumi").Config.prototype;
  for (const name of Object.getOwnPropertyNames(getters).filter((one) => /^(get|require)Secret/.test(one))) {
    const [secret, plain] = [getters[name], getters[name.replace("Secret", "")]];
    getters[name] = function (this: unknown, ...args) {
      const output = secret?.apply(this, args);
      return output && Object.defineProperty(output, "get", { value: () => plain?.apply(this, args) });
    };
  }
});

/** A module is loaded once, whichever definition is asked for first. */
let askedForStack = false;

/** Loads a definition so that `pulumi.Config` reads as in the program from now on. What cannot be known is refused. */
export function asInProgram(config: Config, load: () => Definition): Definition {
  require("@pulumi/pulumi/runtime/config").getConfig = (key: string) => config.get(key);
  openSecrets();
  const settings = require("@pulumi/pulumi/runtime/settings");
  const { getStack } = settings;
  settings.getStack = (): string => {
    askedForStack = true;
    return getStack();
  };
  try {
    const definition = load();
    if (!askedForStack || !definition.delegation) return definition;
    throw new SteadyError(
      `${definition.token} cannot be used: a listed module calls pulumi.getStack() as it loads, which only the program ` +
        "can answer. Pass the stack's name as an argument, or put it in config.",
    );
  } finally {
    settings.getStack = getStack;
  }
}
