// A policy pack runs in its own folder, and is told nothing of the project's. The provider process runs in the project's,
// and checks each resource before the pack sees it. So it leaves that folder where the pack of the same run can find it.
import { lazy } from "../lazy";
import { runsFolder } from "./creation-log";
import { engineAddress } from "./engine";
import { SharedRunStore } from "./run-store";

const storeOf = (engine: string): SharedRunStore => new SharedRunStore(runsFolder(), `${engine} definitions`);

const providerStore = lazy(() => storeOf(engineAddress()));

const packStore = lazy(() => {
  // The SDK removes the engine's address from `process.argv` before it loads a pack. A report has the whole
  // command line, and without its network part it makes no DNS look-up.
  Object.assign(process.report, { excludeNetwork: true });
  const { header } = process.report.getReport() as { header: { commandLine: string[] } };
  return storeOf(header.commandLine.findLast((argument) => /^[\w.-]+:\d+$/.test(argument)) ?? "");
});

/** For the provider process, once it has found a user's definition from this folder. */
export function shareProjectFolder(token: string, folder: string): void {
  if (providerStore().get(token).length === 0) providerStore().set(token, "", folder);
}

/** For the pack. Nothing if no provider of this run has a user's definition of that token. */
export function projectFolderOf(token: string): string | undefined {
  return packStore().get(token)[0] as string | undefined;
}
