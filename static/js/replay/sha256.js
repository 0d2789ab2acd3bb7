// SHA-256 (FIPS 180-4) and HMAC (RFC 2104). Browsers keep their own from pages served over plain HTTP.

const BLOCK = 64;

/** @type {bigint[]} */
const PRIMES = [];
for (let n = 2n; PRIMES.length < 64; n++) {
  if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);
}

/** The first 32 bits after the point, in whole numbers so that no browser rounds differently. @param {bigint} n @param {bigint} degree */
function rootBits(n, degree) {
  let root = 0n;
  for (let bit = 1n << 36n; bit; bit >>= 1n) {
    if ((root + bit) ** degree <= n << (32n * degree)) root += bit;
  }
  return Number(BigInt.asIntN(32, root));
}

const START = PRIMES.slice(0, 8).map((prime) => rootBits(prime, 2n));
const ROUNDS = PRIMES.map((prime) => rootBits(prime, 3n));

/** @param {number} word @param {number} by */
const turn = (word, by) => (word >>> by) | (word << (32 - by));

/** @param {Uint8Array} bytes */
export function sha256(bytes) {
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / BLOCK) * BLOCK);
  const message = new DataView(padded.buffer);
  padded.set(bytes);
  padded[bytes.length] = 0x80;
  message.setBigUint64(padded.length - 8, BigInt(bytes.length) * 8n);

  const hash = Int32Array.from(START);
  const words = new Int32Array(64);
  for (let offset = 0; offset < padded.length; offset += BLOCK) {
    for (let n = 0; n < 16; n++) words[n] = message.getInt32(offset + 4 * n);
    for (let n = 16; n < 64; n++) {
      const [far, near] = [words[n - 15], words[n - 2]];
      const mixedFar = turn(far, 7) ^ turn(far, 18) ^ (far >>> 3);
      const mixedNear = turn(near, 17) ^ turn(near, 19) ^ (near >>> 10);
      words[n] = words[n - 16] + mixedFar + words[n - 7] + mixedNear;
    }
    let [a, b, c, d, e, f, g, h] = hash;
    for (let n = 0; n < 64; n++) {
      const one = h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + ROUNDS[n] + words[n];
      const two = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      [a, b, c, d, e, f, g, h] = [(one + two) | 0, a, b, c, (d + one) | 0, e, f, g];
    }
    for (const [n, word] of [a, b, c, d, e, f, g, h].entries()) hash[n] += word;
  }
  return Uint8Array.from({ length: 32 }, (_unused, n) => hash[n >> 2] >>> (24 - 8 * (n % 4)));
}

/** @param {Uint8Array} key @param {Uint8Array} message */
export function hmac(key, message) {
  const fitted = key.length > BLOCK ? sha256(key) : key;
  /** @param {number} pad @param {Uint8Array} tail */
  const keyed = (pad, tail) => {
    const joined = new Uint8Array(BLOCK + tail.length);
    for (let n = 0; n < BLOCK; n++) joined[n] = (fitted[n] ?? 0) ^ pad;
    joined.set(tail, BLOCK);
    return sha256(joined);
  };
  return keyed(0x5c, keyed(0x36, message));
}

/** @param {Uint8Array} bytes */
export function toHex(bytes) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} hex */
export function fromHex(hex) {
  return Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
}
