import { lockPathFrom, readLock } from "../../core/lock/file";
import { type PreviewOptions, previewArguments } from "./arguments";
import { operate } from "./pulumi";
import { asMarkdown, asText } from "./render";
import { reportOf } from "./report";

export interface CheckOptions extends PreviewOptions {
  cwd?: string;
  allowRespellings?: boolean;
  json?: boolean;
  markdown?: boolean;
}

export const asJson = (report: object): string => `${JSON.stringify(report, undefined, 2)}\n`;

export async function check(extra: string[], { cwd = ".", ...options }: CheckOptions): Promise<void> {
  const args = previewArguments(options, extra);
  const lockPath = lockPathFrom(cwd);
  const lock = readLock(lockPath);
  const report = reportOf(await operate(args, { cwd, lockPath }), { ...options, lock });
  process.stdout.write((options.json ? asJson : options.markdown ? asMarkdown : asText)(report));
  process.exitCode = report.exitCode;
}
