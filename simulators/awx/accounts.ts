import { randomBytes } from "node:crypto";
import type { Grants } from "./roles";
import { type Row, Table } from "./store/table";

export interface User {
  id: number;
  username: string;
  password: string;
  /** A superuser has none, and may do everything. */
  grants?: Grants | undefined;
}

export const ADMIN: User = { id: 1, username: "admin", password: "simulated-password" };

/** The login of the dialect `least-rights`. */
export const AUTOMATION = { username: "automation", password: ADMIN.password };

/** The token that a server without basic authentication starts with. */
export const FIRST_TOKEN = "simulated-token";

export const randomSecret = (): string => randomBytes(15).toString("hex");

/** Who may log in. */
export class Accounts {
  readonly users: User[] = [ADMIN];
  /** A token's secret is its row's name, which makes use of that index. */
  readonly tokens = new Table();
  readonly sessions = new Map<string, User>();

  user(id: unknown): User | undefined {
    return this.users.find((user) => user.id === id);
  }

  add(username: string, password: string, grants?: Grants): User {
    const user = { id: this.users.length + 1, username, password, grants };
    this.users.push(user);
    return user;
  }

  login(username: unknown, password: unknown): User | undefined {
    return this.users.find((user) => user.username === username && user.password === password);
  }

  issueToken(user: User, scope: string, description = "", secret = randomSecret()): Row {
    return this.tokens.insert({ name: secret, user: user.id, scope, description });
  }

  expire(): void {
    for (const token of this.tokens.all()) this.tokens.delete(token);
    this.sessions.clear();
  }
}
