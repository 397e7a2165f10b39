/**
 * Random programs that always end: loops of several shapes, branches, arrays, pointers, globals, calls and floats.
 * With `faults`, they may also divide by zero and index out of bounds. They read at most `RANDOM_INPUT`'s values.
 */
import { Random } from "./random";

export const RANDOM_INPUT = "3 0 -7 12 5 1\n";

const ARRAY_SIZE = 4;
const COMPARISONS = ["<", "<=", ">", ">=", "==", "!="];

/** Control flow, which the notations share. A subclass spells the statements. */
class Generator {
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
    const turns = this.constant(random.below(4));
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

class TextbookGenerator extends Generator {
  constant = (value) => String(value);
  label = (name) => this.emit(`${name}:`);
  jump = (name) => this.emit(`goto ${name}`);
  leave = () => this.emit(this.isFragment ? "halt" : `return ${this.operand()}`);

  branch(condition, name) {
    this.emit(`${this.random.chance(0.2) && !condition.startsWith("i") ? "ifFalse" : "if"} ${condition} goto ${name}`);
  }

  index() {
    if (this.options.faults && this.random.chance(0.1)) return this.operand();
    return this.random.chance(0.5) ? this.random.below(ARRAY_SIZE) : `${this.operand()} & ${ARRAY_SIZE - 1}`;
  }

  floatOperand() {
    return this.random.pick(["u", "v", "u", "0.5", "2.0", "-0.0", "1e300", this.operand()]);
  }

  simpleStatement() {
    const { random } = this;
    const array = () => `${random.pick(["table", "own"])}[${this.index()}]`;
    const operators = ["+", "+", "-", "*", "*", "&", "|", "^", "<<", ">>", "&&", "||", ...COMPARISONS];
    random.weighted([
      [10, () => this.assign(`${this.operand()} ${random.pick(operators)} ${this.operand()}`)],
      [3, () => this.assign(`${this.operand()} ${random.pick(["/", "%"])} ${this.divisor()}`)],
      [3, () => this.assign(this.operand())],
      [1, () => this.assign(`${random.pick(["-", "!", "~"])}${random.pick(this.variables)}`)],
      [1, () => this.assign(`(${this.operand()} + ${this.operand()}) * ${array()}`)],
      [2, () => this.assign(array())],
      [2, () => this.emit(`${array()} := ${this.operand()}`)],
      [1, () => this.emit(`p := ${random.pick(["&c", "&g", "table", "own + 1"])}`)],
      [1, () => this.assign("*p")],
      [1, () => this.emit(`*p := ${this.operand()}`)],
      [
        2,
        () =>
          this.emit(
            `${random.pick(["u", "v"])} := ${this.floatOperand()} ${random.pick([..."+-*/"])} ${random.pick(["u", "1.5"])}`,
          ),
      ],
      [1, () => this.assign(random.pick(["(int) u", `v ${random.pick(COMPARISONS)} ${this.floatOperand()}`]))],
      [3, () => this.emit(`print ${random.chance(0.2) ? random.pick(["u", "v"]) : this.operand()}`)],
      [this.functions.length > 0 ? 2 : 0, () => this.call()],
    ]);
  }

  call() {
    const { name, parameterCount } = this.random.pick(this.functions);
    const values = this.random.times(parameterCount, () => (this.random.chance(0.1) ? "u" : this.operand()));
    const isInline = this.random.chance(0.5);
    if (!isInline) this.emit(...values.map((value) => `param ${value}`));
    const call = isInline ? `call ${name}(${values.join(", ")})` : `call ${name}, ${parameterCount}`;
    this.emit(this.random.chance(0.8) ? `${this.target()} := ${call}` : call);
  }

  body(size) {
    this.beginFunction(["a", "b", "c", "d", "e", "g"]);
    this.emit(`local own[${ARRAY_SIZE}]`, "p := table", "u := 0.25");
    this.statements(size, 0);
  }

  program() {
    const { random } = this;
    this.emit(`global g, table[${ARRAY_SIZE}]`);
    for (const name of ["first", "second"].slice(0, random.below(3))) {
      const parameters = ["d", "e", "a"].slice(0, random.below(4));
      this.emit(`func ${name}(${parameters.join(", ")})`);
      this.body(2 + random.below(4));
      this.emit(`return ${this.operand()}`, "end");
      this.functions.push({ name, parameterCount: parameters.length });
    }
    this.isFragment = random.chance(0.3);
    if (!this.isFragment) this.emit("func main()");
    this.emit("read d", "read b", "read e");
    this.body(6 + random.below(10));
    this.emit(...["a", "b", "g", "v", "table[1]"].filter(() => random.chance(0.6)).map((value) => `print ${value}`));
    if (!this.isFragment) this.emit("end");
  }
}

class NjuGenerator extends Generator {
  constant = (value) => `#${value}`;
  label = (name) => this.emit(`LABEL ${name} :`);
  jump = (name) => this.emit(`GOTO ${name}`);
  branch = (condition, name) => this.emit(`IF ${condition} GOTO ${name}`);
  leave = () => this.emit(`RETURN ${this.operand()}`);

  operand() {
    return this.random.chance(0.08) ? `*${this.pointer}` : super.operand();
  }

  simpleStatement() {
    const { random, pointer, array } = this;
    random.weighted([
      [10, () => this.assign(`${this.operand()} ${random.pick([..."++-*"])} ${this.operand()}`)],
      [2, () => this.assign(`${this.operand()} / ${this.divisor()}`)],
      [3, () => this.assign(this.operand())],
      [2, () => this.emit(`${pointer} := &${array} + #${4 * random.below(ARRAY_SIZE)}`)],
      [1, () => this.emit(`${pointer} := &${random.pick([this.variables[2], "g"])}`)],
      [2, () => this.emit(`*${pointer} := ${this.operand()}`)],
      [3, () => this.emit(`WRITE ${this.operand()}`)],
      [this.functions.length > 0 ? 2 : 0, () => this.call(true)],
    ]);
  }

  call(mayNest) {
    const { name, parameterCount } = this.random.pick(this.functions);
    for (let pushed = 0; pushed < parameterCount; pushed++) {
      if (mayNest && this.random.chance(0.2)) this.call(false);
      this.emit(`ARG ${this.operand()}`);
    }
    this.emit(`${this.target()} := CALL ${name}`);
  }

  function(name, parameterCount, size) {
    this.beginFunction([...this.random.times(5, () => this.fresh("v")), "g"]);
    [this.array, this.pointer] = [this.fresh("array"), this.fresh("p")];
    const inputs = this.variables.slice(2, 5).reverse();
    this.emit(`FUNCTION ${name} :`, ...inputs.slice(0, parameterCount).map((variable) => `PARAM ${variable}`));
    this.emit(`DEC ${this.array} ${4 * ARRAY_SIZE}`);
    for (let word = 0; word < ARRAY_SIZE; word++) {
      this.emit(`${this.pointer} := &${this.array} + #${4 * word}`, `*${this.pointer} := #${word}`);
    }
    if (name === "main") this.emit(...inputs.map((variable) => `READ ${variable}`));
    this.statements(size, 0);
    if (name === "main")
      this.emit(...this.variables.filter(() => this.random.chance(0.5)).map((each) => `WRITE ${each}`));
    this.leave();
    this.functions.push({ name, parameterCount });
  }

  program() {
    const { random } = this;
    this.emit("GLOBAL_DEC g 4");
    for (const name of ["first", "second"].slice(0, random.below(3)))
      this.function(name, random.below(4), 2 + random.below(4));
    this.function("main", 0, 6 + random.below(10));
  }
}

function generate(generator) {
  generator.program();
  return `${generator.lines.join("\n")}\n`;
}

export function randomTextbookProgram(seed, options = {}) {
  return generate(new TextbookGenerator(seed, options));
}

export function randomNjuProgram(seed, options = {}) {
  return generate(new NjuGenerator(seed, options));
}
