// The plumbline adapter protocol, version 1. You should not need to edit this file.
import { Buffer } from "node:buffer";
import process from "node:process";

/** @typedef {(args: any) => unknown} Handler */
/** @typedef {{ profiles?: string[], exact?: boolean, traits?: object }} Claims */

// Replies are batched, but never for so long that slow calls could add up to a timeout.
const LONGEST_BATCH_MS = 50;

// From here on, whatever is printed goes to standard error.
const send = process.stdout.write.bind(process.stdout);
process.stdout.write = process.stderr.write.bind(process.stderr);

/** Throw this for a case that cannot be put to the library at all. */
export class Skip extends Error {}

/** @param {string} hex */
export function fromHex(hex) {
  // A copy, since a small Buffer shares its `.buffer` with others.
  return new Uint8Array(Buffer.from(hex, "hex"));
}

/** @param {Uint8Array} bytes */
export function toHex(bytes) {
  return Buffer.from(bytes).toString("hex");
}

/**
 * Decodes a GFF `float` (8 hex digits) or `double` (16).
 * @param {string} bits
 */
export function floatFromBits(bits) {
  const bytes = Buffer.from(bits, "hex");
  return bytes.length === 4 ? bytes.readFloatBE() : bytes.readDoubleBE();
}

/**
 * Encodes a GFF `float`. JavaScript may alter the bits of a NaN on the way.
 * @param {number} number
 */
export function floatBits(number) {
  const bytes = Buffer.alloc(4);
  bytes.writeFloatBE(number);
  return bytes.toString("hex");
}

/**
 * Encodes a GFF `double`.
 * @param {number} number
 */
export function doubleBits(number) {
  const bytes = Buffer.alloc(8);
  bytes.writeDoubleBE(number);
  return bytes.toString("hex");
}

/** Yields the whole lines that have arrived, and only then waits for more. */
async function* batchesOfLines() {
  let pending = "";
  for await (const chunk of process.stdin.setEncoding("utf8")) {
    const lines = String(chunk).split("\n");
    lines[0] = pending + lines[0];
    pending = lines.pop() ?? "";
    yield lines;
  }
  if (pending) yield [pending];
}

/** Answers plumbline's calls. */
export class Adapter {
  /** @type {Map<string, Handler>} */
  #handlers = new Map();

  /**
   * @param {string} name
   * @param {Claims} [claims]
   */
  constructor(name, claims = {}) {
    this.on("hello", () => {
      const ops = [...this.#handlers.keys()].filter((op) => op !== "hello");
      return { name, ops, ...claims };
    });
  }

  /**
   * Offers an operation. The handler gets the call's arguments and returns the answer, or a
   * promise of it. An exception other than Skip counts as the library refusing the input.
   * @param {string} op
   * @param {Handler} handler
   */
  on(op, handler) {
    this.#handlers.set(op, handler);
    return this;
  }

  /** Answers until the input ends. */
  async serve() {
    for await (const batch of batchesOfLines()) {
      const due = performance.now() + LONGEST_BATCH_MS;
      let replies = "";
      for (const line of batch) {
        replies += `${JSON.stringify(await this.#reply(JSON.parse(line)))}\n`;
        if (performance.now() > due) {
          await new Promise((sent) => send(replies, sent));
          replies = "";
        }
      }
      if (replies) send(replies);
    }
  }

  /** @param {{ id: number, op: string, args: unknown }} request */
  async #reply({ id, op, args }) {
    const handler = this.#handlers.get(op);
    if (!handler) return { id, skip: `${op} is not offered` };
    try {
      return { id, ok: (await handler(args)) ?? null };
    } catch (error) {
      if (error instanceof Skip) return { id, skip: error.message };
      // Half of a surrogate pair would not be valid text.
      return { id, error: Buffer.from(String(error)).toString() };
    }
  }
}
