import { type PreviewOptions, previewArguments } from "./arguments";
import { preview } from "./preview";
import { asMarkdown, asText } from "./render";
import { reportOf } from "./report";

interface CheckOptions extends PreviewOptions {
  cwd?: string;
  allowRespellings?: boolean;
  json?: boolean;
  markdown?: boolean;
}

export async function check(extra: string[], options: CheckOptions): Promise<void> {
  const outcome = await preview(previewArguments(options, extra), options.cwd ?? ".");
  const report = reportOf(outcome, options);
  const render = options.markdown ? asMarkdown : asText;
  process.stdout.write(options.json ? `${JSON.stringify(report, undefined, 2)}\n` : render(report));
  process.exitCode = report.exitCode;
}
