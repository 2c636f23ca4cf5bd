import { dirname } from "node:path";

const SDK = dirname(require.resolve("@pulumi/pulumi"));

/** Node.js 20 has no default `Error.prepareStackTrace` to call. */
const plainStack = (error: Error, frames: NodeJS.CallSite[]): string => [error, ...frames].join("\n    at ");

/**
 * The SDK stores the program's whole call stack with each resource, which is a quarter of its state. It then captures
 * four more stacks for each output, to debug its own promises, which is most of a preview's time.
 * Until the returned function is called, the stored stack ends at the declaring line, and no later one is captured.
 * @param classFile the file of the constructor that calls the SDK's
 */
export function keepCallSiteOnly(classFile: string): () => void {
  const { prepareStackTrace, stackTraceLimit } = Error;
  const format = prepareStackTrace ?? plainStack;
  let isStored = false;
  Error.prepareStackTrace = (error, frames) => {
    if (error.message !== "") return format(error, frames);
    // The user's transformations have run by now, so no error of theirs loses its stack.
    if (isStored) {
      Error.stackTraceLimit = 0;
      return "";
    }
    const ours = frames.findIndex((frame) => !frame.getFileName()?.startsWith(SDK));
    isStored = frames[ours]?.getFileName() === classFile;
    if (!isStored) return format(error, frames);
    const declaring = frames.slice(ours).find((frame) => frame.getFileName() !== classFile);
    // The SDK counts frames to find the declaring one, and stores no position for a line that has none.
    const line = declaring
      ? String(format(error, [declaring]))
          .split("\n")
          .at(-1)
      : "";
    return ["Error", ...Array.from({ length: ours + 1 }, () => "    at <library>"), line].join("\n");
  };
  return () => void Object.assign(Error, { prepareStackTrace, stackTraceLimit });
}
