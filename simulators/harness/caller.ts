import { Agent as HttpAgent } from "node:http";
import { Agent as HttpsAgent } from "node:https";
import type { Simulator } from "./types";

/** Carries the key that marks a request as made by `Simulator.call`. */
export const CALLER_HEADER = "x-simulator-caller";

export function makeCaller(url: string, apiBase: string, key: string, ca: string | undefined): Simulator["call"] {
  const agents = { httpAgent: new HttpAgent({ keepAlive: true }), httpsAgent: new HttpsAgent({ keepAlive: true, ca }) };
  return async (method, path, body, headers) => {
    const axios = require("axios") as typeof import("axios");
    const answer = await axios.request<string>({
      ...agents,
      method,
      url: url + (path.startsWith("/") ? path : apiBase + path),
      data: body === undefined ? undefined : Buffer.from(typeof body === "string" ? body : JSON.stringify(body)),
      headers: { "content-type": "application/json", ...headers, [CALLER_HEADER]: key },
      responseType: "text",
      proxy: false,
      maxRedirects: 0,
      validateStatus: null,
    });
    if (answer.data === "") return { status: answer.status, body: undefined };
    const isJson = String(answer.headers["content-type"]).includes("json");
    return { status: answer.status, body: isJson ? JSON.parse(answer.data) : answer.data };
  };
}
