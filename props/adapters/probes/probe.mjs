// Uses every part of the JavaScript kit's support file. .ci/kits compares its replies.
import * as kit from "./plumbline-adapter.mjs";

const claims = { profiles: ["aos"], exact: true, traits: { a: 1 } };

console.log("noise at start-up");
await new kit.Adapter("probe", claims)
  .on("negate", ({ float, double }) => [
    kit.floatBits(-kit.floatFromBits(float)),
    kit.doubleBits(-kit.floatFromBits(double)),
  ])
  .on("print", () => console.log("noise"))
  .on("refuse", ({ why }) => Promise.reject(new Error(why)))
  .on("reverse", async ({ bytes }) => kit.toHex(kit.fromHex(bytes).reverse()))
  .on("skip", () => {
    throw new kit.Skip("cannot say");
  })
  .serve();
