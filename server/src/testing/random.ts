/** A seeded source of choices (xorshift32), so that a failing seed can be run again. */
export class Random {
  constructor(seed) {
    this.state = Math.imul(seed + 1, 0x9e3779b1) || 1;
  }

  below(bound) {
    this.state ^= this.state << 13;
    this.state ^= this.state >>> 17;
    this.state ^= this.state << 5;
    return Math.floor(((this.state >>> 0) / 2 ** 32) * bound);
  }

  chance(probability) {
    return this.below(1000) < probability * 1000;
  }

  pick(choices) {
    return choices[this.below(choices.length)];
  }

  /** Calls one of the `[weight, make]` options. */
  weighted(options) {
    let ticket = this.below(options.reduce((sum, [weight]) => sum + weight, 0));
    for (const [weight, make] of options) {
      ticket -= weight;
      if (ticket < 0) return make();
    }
  }

  times(count, make) {
    return Array.from({ length: count }, (_, index) => make(index));
  }
}

/** The seeds of a property test. `TACLENS_SEEDS=20` runs twenty times as many. */
export function seeds(count) {
  return Array.from({ length: count * Number(process.env.TACLENS_SEEDS ?? 1) }, (_, seed) => seed);
}
