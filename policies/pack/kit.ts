import { projectFolderOf } from "../../core/dynamic-host/project-folder";
import { lazy } from "../../core/lazy";
import type { Definition } from "../../core/lifecycle/definition";
import { isBuiltIn, tokenOf } from "../own/declared";

const listing = lazy(() => {
  // The SDK's hook would check the project's TypeScript by the pack's settings. The listing brings its own.
  delete require.extensions[".ts"];
  return require("../../kit/listing") as typeof import("../../kit/listing");
});

const found = new Map<string, Definition | undefined>();

/** The provider has loaded the module, so it fails here only for want of something, such as an explicit provider's arguments. */
function loaded(token: string, folder: string): Definition | undefined {
  try {
    return listing().listedDefinition(token, folder);
  } catch (error) {
    const [reason] = (error as Error).message.split("\n");
    console.error(`${token} gets only the rules that hold on any provider. ${reason}`);
    return undefined;
  }
}

/** The definition behind a type that was made with the kit or wrapped, from the module in which the provider found it. */
export function kitDefinitionOf(type: string): Definition | undefined {
  const token = tokenOf(type);
  if (token === undefined || isBuiltIn(token)) return undefined;
  // A miss is not kept: under `--target`, the pack also sees resources that no provider has checked.
  const folder = found.has(token) ? undefined : projectFolderOf(token);
  if (folder !== undefined) found.set(token, loaded(token, folder));
  return found.get(token);
}
