import type { Connection } from "../connection/connection";
import { SteadyError } from "../errors";
import type { Node } from "../schema/compare";
import { explain, publicPath, showsName } from "../schema/explain";
import type { Names } from "../schema/field";
import { type Path, valueAt } from "../values/path";
import { same } from "../values/same";
import type { Value, ValueMap } from "../values/value";
import type { Definition } from "./definition";
import { Explained } from "./failures";
import { Claims } from "./identity/claims";
import { maskText } from "./masking";
import type { Reading } from "./reading";
import { withTarget } from "./replacement/target";
import type { Scope } from "./scope";
import { SecretTexts, textsIn } from "./secret-texts";
import type { Message, Session } from "./session";

/** The part of an operation that writes its messages, and keeps secrets out of them. */
export abstract class Reporter {
  readonly connection: Connection;
  readonly claims: Claims;
  /** The first reading of the object, and the latest. */
  protected readonly readings: Reading[] = [];

  constructor(
    readonly session: Session,
    readonly definition: Definition,
    readonly scope: Scope,
  ) {
    this.connection = session.connection(definition.system);
    this.claims = new Claims(session.store, this.connection.server, definition);
    session.secrets.add(scope.secrets.flatMap((path) => textsIn(valueAt(scope.args, path))));
  }

  /** The definition's word for its object, for messages. */
  get noun(): string {
    return this.definition.token.replace(":", ".");
  }

  log(level: Message["level"], text: string): Promise<void> {
    const { session, scope } = this;
    return session.log({ urn: scope.urn, level, text: withTarget(text, session.planFor(scope.urn ?? "")) });
  }

  /** The resource's secrets, and its former ones unless the program now gives them in clear. */
  secretTexts(): SecretTexts {
    const { args, old = this.scope.former, secrets } = this.scope;
    const at = (paths: readonly Path[], sources: readonly ValueMap[]): string[] =>
      paths.flatMap((path) => sources.flatMap((values) => textsIn(valueAt(values, path))));
    const former = [...(old?.secrets ?? []), ...(old?.echoes ?? [])].flatMap((path) =>
      [old?.applied, old?.outputs].flatMap((values) =>
        same(valueAt(values, path), valueAt(args, path)) ? [] : textsIn(valueAt(values, path)),
      ),
    );
    return new SecretTexts(true).add([...at(secrets, [args, ...this.readings.map(({ live }) => live)]), ...former]);
  }

  /** Every place that is, was or may be secret. */
  protected get secretPaths(): Path[] {
    const { secrets, unchecked = [], old = this.scope.former } = this.scope;
    return [secrets, unchecked, old?.secrets, old?.unchecked, old?.echoes].flatMap((paths) => paths ?? []);
  }

  /** A reference is explained with the name of its object, which may be the secret of any resource in the stack. */
  async prepareToExplain(nodes: readonly Node[]): Promise<void> {
    if (nodes.some(showsName)) await this.session.addStoredSecrets(this.scope);
  }

  /** A line for each difference, with its path, the live value and the declared one. */
  explain(nodes: readonly Node[], names: Names = {}): string {
    const sources = [this.secretTexts(), this.session.secrets];
    const hasNames = nodes.some(showsName);
    const isSecret = (text: string): boolean =>
      sources.some((secrets) => secrets.isIn(text)) || (hasNames && this.claims.secretName(text).first === true);
    const reveals = (value: Value, declared?: Value): boolean =>
      textsIn(value, true).some(isSecret) || sources.some((secrets) => secrets.addsShort(value, declared));
    return explain(nodes, names, { paths: this.secretPaths, reveals });
  }

  /** The paths as they may be printed. */
  list(places: readonly { readonly path: Path }[]): string {
    const { secretPaths } = this;
    return [...new Set(places.map(({ path }) => publicPath(path, secretPaths)))].join(", ");
  }

  /** Text that may quote the server, without any value that is or may be secret. */
  mask(text: string): string {
    const { args, old = this.scope.former } = this.scope;
    const masked = maskText(text, {
      root: this.definition.root,
      credentials: this.connection.secrets,
      secrets: this.secretPaths,
      declared: [args, old?.applied ?? {}],
      live: [old?.outputs ?? {}, ...this.readings.map(({ live }) => live)],
    });
    return this.session.secrets.mask(masked);
  }

  /** What to tell the user of a failure. */
  describe(error: unknown): string {
    if (error instanceof Explained) return error.message;
    const isExpected = error instanceof SteadyError;
    return this.mask(
      isExpected ? error.message : error instanceof Error ? (error.stack ?? error.message) : String(error),
    );
  }
}
