import assert from "node:assert/strict";
import { secret } from "@pulumi/pulumi";
import { SecretTexts } from "../../../core/lifecycle/secret-texts";
import { echoesIn } from "../../../core/lifecycle/secrets";
import { dns } from "./support";

describe("a short secret of a wrapped provider", () => {
  it("stays secret where check or create copies it", async () => {
    const { stack, declare } = dns((usual) => ({
      check: async (_olds, news) => ({ inputs: { ...news, label: `pin ${news.sesame}` } }),
      async create(inputs) {
        const { id, outs } = await usual.create(inputs);
        return { id, outs: { ...outs, dial: `tel:555,${inputs.sesame}` } };
      },
    }));
    const { text } = await declare({ sesame: secret("qzx") }).up();
    await stack.assertSettled();
    await stack.refresh();
    assert.doesNotMatch(text + stack.stateText(), /\bqzx\b/);
    assert.match(stack.stateText(), /"link": "\/records\/r1"/);
  });

  it("is not newly found by a refresh in an output that the state holds in clear, which would update dependents", () => {
    const texts = new SecretTexts(true).add(["web"]);
    const stored = { link: "/web/1" };
    assert.deepEqual(echoesIn(stored, {}, [], texts, { inClear: stored }), []);
    assert.deepEqual(echoesIn({ link: "/web/2" }, {}, [], texts, { inClear: stored }), [["link"]]);
    assert.deepEqual(echoesIn(stored, {}, [], texts), [["link"]]);
  });
});
