import assert from "node:assert/strict";
import { comparedAs, wrapProvider } from "../../../kit";
import { TestStack } from "../../../testing";

export const TOKEN = "first-token-0001";
export const ROTATED = "second-token-0002";
export const ARGS = { zone: "example.com", host: "WWW.Example.com", ttl: 60, token: TOKEN };

/** A DNS server in memory that lower-cases hosts and adds fields, and a provider for it as people write them. */
export function dns(change = (_provider, _server) => ({}), options = {}) {
  const server = {
    records: new Map(),
    token: TOKEN,
    made: 0,
    ignored: [],
    calls: [],
    writes: () => server.calls.map(([name]) => name).filter((name) => /create|update|delete/.test(name)),
    last: (name) => server.calls.findLast(([called]) => called === name).slice(1),
    login(token) {
      if (token !== server.token) throw new Error(`401: the token ${token} is refused`);
    },
    save(id, { token, __provider, ...body }) {
      server.login(token);
      const taken = Object.fromEntries(Object.entries(body).filter(([key]) => !server.ignored.includes(key)));
      const record = { ...server.records.get(id), ...taken, note: "the server's own note" };
      server.records.set(id, { ...record, host: record.host?.toLowerCase() });
    },
  };
  const usual = {
    async create(inputs) {
      const id = `r${++server.made}`;
      server.save(id, inputs);
      return { id, outs: { ...inputs, link: `/records/${id}`, unset: undefined } };
    },
    async read(id, props) {
      server.login(props.token);
      return server.records.has(id) ? { id, props: { ...server.records.get(id) } } : {};
    },
    async diff(_id, olds, news) {
      const changed = Object.keys(news).filter((key) => olds[key] !== news[key]);
      return { changes: changed.length > 0, replaces: changed.filter((key) => ["zone", "host"].includes(key)) };
    },
    async update(id, _olds, news) {
      server.save(id, news);
      return { outs: news };
    },
    async delete(id, props) {
      server.login(props.token);
      if (!server.records.delete(id)) throw new Error("404 Not Found");
    },
  };
  const methods = Object.entries({ ...usual, ...change(usual, server) }).filter(([, method]) => method);
  const logged = methods.map(([name, method]) => [
    name,
    (...args) => {
      server.calls.push([name, ...(name === "configure" ? [] : structuredClone(args))]);
      return method(...args);
    },
  ]);
  const fields = { host: comparedAs("dnsName") };
  const provider = Object.fromEntries(logged);
  const Record = wrapProvider({ name: "dns:Record", provider, fields, ...options });
  const stack = new TestStack({ settle: () => undefined });
  const declare = (args = {}, opts = {}) => stack.declare("www", Record, { ...ARGS, ...args }, opts);
  return { server, stack, provider, Record, declare, records: server.records };
}

export async function fails(command, pattern) {
  const result = await command;
  assert.notDeepEqual(result.errors, []);
  assert.match(result.text, pattern);
  return result.text;
}

export const MAY_FAIL = { mayFail: true };
