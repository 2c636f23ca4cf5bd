// Fails a test that returns a function. Helpers such as `withAwx` make a test, so one that only calls them asserts nothing.
exports.mochaHooks = {
  beforeEach() {
    const test = this.currentTest;
    const { fn } = test;
    test.fn = async function run() {
      if (typeof (await fn.call(this)) === "function")
        throw new Error("The test returned a function, and never ran it.");
    };
  },
};
