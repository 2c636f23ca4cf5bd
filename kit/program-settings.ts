// Pulumi serializes a provider with the values that its module had in the program. A listed module is loaded anew, in a
// process where the SDK knows neither the config nor the stack, and says nothing about that.
import type { Config } from "../core/connection/system";
import { SteadyError } from "../core/errors";
import { lazy } from "../core/lazy";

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

/** Loads modules so that `pulumi.Config` reads as in the program, from now on, and what cannot be known is refused. */
export function asInProgram<T>(config: Config, load: () => T): T {
  require("@pulumi/pulumi/runtime/config").getConfig = (key: string) => config.get(key);
  openSecrets();
  const settings = require("@pulumi/pulumi/runtime/settings");
  const { getStack } = settings;
  settings.getStack = (): never => {
    throw new SteadyError(
      "it calls pulumi.getStack(), which only the program can answer. Pass the name as an argument, or put it in config.",
    );
  };
  try {
    return load();
  } finally {
    settings.getStack = getStack;
  }
}
