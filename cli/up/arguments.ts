import { type PreviewOptions, previewArguments, stackArguments } from "../check/arguments";

export interface UpArguments {
  up: string[];
  preview: string[];
  /** Takes a `--target` for each resource. */
  refresh: string[];
  exportState: string[];
  /** Some resources may be skipped. The engine's events show those as unchanged. */
  isNarrowed: boolean;
}

export function upArguments(options: PreviewOptions & { yes?: boolean }, extra: string[]): UpArguments {
  const given = stackArguments(options, extra, "up");
  const only = (flags: RegExp): string[] => given.filter((each) => flags.test(each));
  // The pack has just judged these inputs. It runs again only if it may remediate, which takes a config or another pack.
  const mayRemediate = Boolean(options.policyPack || options.policyPackConfig);
  const preview = previewArguments(mayRemediate ? options : { ...options, policyPack: false }, extra)
    .filter((each) => !each.startsWith("--replace="))
    .map((each) => each.replace(/^--target-replace=/, "--target="));
  return {
    up: ["up", "--refresh", "--run-program", ...(options.yes ? ["--yes"] : []), ...given],
    preview,
    refresh: ["refresh", "--yes", "--skip-preview", "--non-interactive", ...only(/^--(stack|config-file|parallel)=/)],
    exportState: ["stack", "export", "--non-interactive", ...only(/^--stack=/)],
    isNarrowed: only(/^--(target|target-replace|exclude)=/).length > 0,
  };
}
