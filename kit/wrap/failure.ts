import { SteadyError } from "../../core/errors";

/** The provider's own code threw. */
export class ProviderFailure extends SteadyError {
  /** What a dynamic provider adds to an error when the object exists all the same. */
  readonly partial: { readonly id: string; readonly properties: unknown } | undefined;
  readonly saysNotFound: boolean;
  /** Whether it reads as the refusal of a login. */
  readonly saysRefused: boolean;
  /** Whether it reads as a request whose reply never came. */
  readonly saysUnanswered: boolean;

  constructor(call: string, thrown: unknown) {
    const { id, properties, reasons, message, cause, code, status, statusCode } = Object(thrown);
    const said = Array.isArray(reasons) && reasons.length > 0 ? reasons.join("\n") : message;
    const text = [said ?? (typeof thrown === "object" ? JSON.stringify(thrown) : thrown), cause?.message]
      .filter(Boolean)
      .join(": ");
    super(`The provider's ${call} failed: ${text}`);
    this.partial = id && (properties || reasons) ? { id: String(id), properties } : undefined;
    const all = [text, code, status, statusCode].join(" ");
    this.saysNotFound = /\b(404|410|ENOENT|gone)\b|(?<!\bE)not.?found|no.?such|not exist/i.test(all);
    this.saysUnanswered = /\b(50[24]|ECONNRESET|EPIPE)\b|time.?out|timed.?out|hang up|abort|other side closed/i.test(
      all,
    );
    this.saysRefused = /\b40[13]\b|auth|forbidden|denied|credential|token|password|api.?key|login|expired/i.test(all);
  }
}

/** Makes a call with copies of the arguments, which the provider is free to change. */
export async function call<Given extends unknown[], Result>(
  name: string,
  method: (...args: Given) => Result,
  ...args: Given
): Promise<Awaited<Result>> {
  try {
    return await method(...structuredClone(args));
  } catch (error) {
    throw new ProviderFailure(name, error);
  }
}
