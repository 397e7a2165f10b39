import { Random } from "../random";

export const ARRAY_SIZE = 4;
export const COMPARISONS = ["<", "<=", ">", ">=", "==", "!="];

/** Control flow, which the notations share. A subclass spells the statements. */
export class Generator {
  lines = [];
  names = 0;
  functions = [];

  constructor(seed, options) {
    this.random = new Random(seed);
    this.options = options;
  }

  fresh(prefix) {
    return `${prefix}${++this.names}`;
  }

  emit(...lines) {
    this.lines.push(...lines);
  }

  statements(count, depth) {
    for (let made = 0; made < count; made++) {
      this.random.weighted([
        [12, () => this.simpleStatement()],
        [this.counters.length > 0 ? 1 : 0, () => this.inductionStatement()],
        [this.counters.length > 0 ? 3 : 0, () => this.indexByCounter(this.random.pick(this.counters))],
        [depth < 3 ? 2 : 0, () => this.loop(depth + 1)],
        [depth < 3 ? 2 : 0, () => this.conditional(depth + 1)],
      ]);
    }
  }

  conditional(depth) {
    const [otherwise, end] = [this.fresh("L"), this.fresh("L")];
    this.branch(this.condition(), otherwise);
    this.statements(1 + this.random.below(3), depth);
    if (this.random.chance(0.1)) this.leave();
    this.jump(end);
    if (this.random.chance(0.15)) this.statements(1, depth);
    this.label(otherwise);
    this.statements(this.random.below(3), depth);
    this.label(end);
  }

  loop(depth) {
    const { random } = this;
    const [counter, top, test, end] = [this.fresh("i"), this.fresh("L"), this.fresh("L"), this.fresh("L")];
    const turns = random.chance(0.5) ? this.constant(random.below(4)) : this.atMostThree();
    const shape = random.pick(["while", "do", "test at the bottom", "two jumps in", "irreducible"]);
    const body = () => {
      this.emit(`${counter} := ${counter} + ${this.constant(1)}`);
      this.counters.push(counter);
      this.statements(1 + random.below(4), depth);
      if (random.chance(0.2)) this.branch(this.condition(), random.pick([end, test]));
      this.statements(random.below(3), depth);
      this.counters.pop();
    };

    this.emit(`${counter} := ${this.constant(0)}`);
    if (shape === "while" || shape === "two jumps in") {
      if (shape === "two jumps in") {
        this.branch(this.condition(), test);
        this.simpleStatement();
        if (random.chance(0.5)) this.jump(test);
      }
      this.label(test);
      this.branch(`${counter} >= ${turns}`, end);
      body();
      this.jump(test);
    } else {
      if (shape === "irreducible" || (shape !== "do" && random.chance(0.3))) this.branch(this.condition(), test);
      if (shape === "test at the bottom") this.jump(test);
      this.label(top);
      body();
      this.label(test);
      if (random.chance(0.3)) this.simpleStatement();
      this.branch(`${counter} < ${turns}`, top);
    }
    this.label(end);
  }

  /** A new variable, whose value isn't known before the run. */
  atMostThree() {
    const [name, isSmall] = [this.fresh("i"), this.fresh("L")];
    this.emit(`${name} := ${this.operand()}`);
    this.branch(`${name} <= ${this.constant(3)}`, isSmall);
    this.emit(`${name} := ${this.constant(3)}`);
    this.label(isSmall);
    return name;
  }

  /** A new variable that is a linear function of a loop's counter. */
  scaled(counter, factor) {
    const name = this.fresh("i");
    this.emit(`${name} := ${counter} * ${factor}`);
    return name;
  }

  inductionStatement() {
    const product = this.scaled(this.random.pick(this.counters), this.operand());
    this.assign(`${product} ${this.random.pick(["+", "-"])} ${this.operand()}`);
  }

  /** Ends a function by calling itself, while `depth` is from 1 to 3. `call` gets the next depth, and gives the result's name. */
  recurse(depth, call, leaveWith) {
    const [done, next] = [this.fresh("L"), this.fresh("i")];
    this.branch(`${depth} <= ${this.constant(0)}`, done);
    this.branch(`${depth} > ${this.constant(3)}`, done);
    this.emit(`${next} := ${depth} - ${this.constant(1)}`);
    const result = call(next);
    if (this.random.chance(0.6)) this.emit(`${result} := ${result} ${this.random.pick([..."+*-"])} ${this.operand()}`);
    leaveWith(result);
    this.label(done);
  }

  condition() {
    return `${this.operand()} ${this.random.pick(COMPARISONS)} ${this.operand()}`;
  }

  /** Half the variables are seldom assigned, which makes invariants common. */
  target() {
    if (this.random.chance(0.45)) {
      this.recent = [this.fresh("t"), ...this.recent].slice(0, 3);
      return this.recent[0];
    }
    return this.random.pick(this.random.chance(0.85) ? this.variables.slice(0, 3) : this.variables);
  }

  operand() {
    return this.random.weighted([
      [5, () => this.random.pick(this.variables)],
      [this.recent.length > 0 ? 3 : 0, () => this.random.pick(this.recent)],
      [this.counters.length > 0 ? 2 : 0, () => this.random.pick(this.counters)],
      [3, () => this.constant(this.random.pick([0, 1, 1, 2, 3, 4, 7, 8, -1, -5, 100, 2047, 2048, 70000, 2147483647]))],
    ]);
  }

  divisor() {
    return this.options.faults && this.random.chance(0.4)
      ? this.operand()
      : this.constant(this.random.pick([1, 2, 3, 8, -1, -4]));
  }

  assign(value) {
    this.emit(`${this.target()} := ${value}`);
  }

  beginFunction(variables) {
    this.variables = variables;
    this.recent = [];
    this.counters = [];
  }
}
