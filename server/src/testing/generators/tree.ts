import { Random } from "../random";

const OPERATORS = ["PLUS", "MINUS", "MUL", "AND", "OR", "XOR", "LSHIFT", "RSHIFT", "ARSHIFT"];
const RELATIONS = ["EQ", "NE", "LT", "GT", "LE", "GE", "ULT", "ULE", "UGT", "UGE"];

/** Programs of trees that always end, with effects inside operands, arguments and destinations, and jumps out of them. */
export class TreeGenerator {
  names = 0;
  functions = [];
  exits = [];

  constructor(seed) {
    this.random = new Random(seed);
  }

  temp = () => `TEMP ${this.random.pick(["a", "b", "c", "rv"])}`;
  label = () => `L${++this.names}`;
  cell = (depth) =>
    `MEM(BINOP(PLUS, NAME ${this.random.pick(["shared", "own"])}, BINOP(AND, ${this.expression(depth)}, CONST 3)))`;
  seq = (...statements) => statements.reduceRight((rest, first) => `SEQ(${first},\n ${rest})`);

  expression(depth) {
    const { random } = this;
    const deeper = () => this.expression(depth - 1);
    return random.weighted([
      [3, this.temp],
      [2, () => `CONST ${random.pick([0, 1, 2, 5, -1, -7, 63])}`],
      [depth > 0 ? 4 : 0, () => `BINOP(${random.pick(OPERATORS)}, ${deeper()}, ${deeper()})`],
      [depth > 0 ? 1 : 0, () => `BINOP(DIV, ${deeper()}, BINOP(OR, ${deeper()}, CONST 1))`],
      [depth > 0 ? 2 : 0, () => this.cell(depth - 1)],
      [depth > 0 ? 4 : 0, () => `ESEQ(${this.statement(depth - 1)}, ${deeper()})`],
      [depth > 0 ? 1 : 0, () => `CALL(NAME printint, ${deeper()})`],
      [
        depth > 0 && this.functions.length > 0 ? 2 : 0,
        () => `CALL(NAME ${random.pick(this.functions)}, ${deeper()}, ${deeper()})`,
      ],
    ]);
  }

  cjump(depth, ifTrue, ifFalse) {
    return `CJUMP(${this.random.pick(RELATIONS)}, ${this.expression(depth)}, ${this.expression(depth)}, ${ifTrue}, ${ifFalse})`;
  }

  statement(depth) {
    const { random } = this;
    const deeper = () => this.statement(depth - 1);
    const place = () => (random.chance(0.6) ? this.temp() : this.cell(depth - 1));
    const [first, second, end] = [this.label(), this.label(), this.label()];
    const loop = () => {
      const counter = `TEMP i${this.names}`;
      this.exits.push(end);
      const body = deeper();
      this.exits.pop();
      const step = `MOVE(${counter}, BINOP(PLUS, ${counter}, CONST 1))`;
      const test = `CJUMP(LT, ${counter}, CONST 2, ${second}, ${end})`;
      return this.seq(
        `MOVE(${counter}, CONST 0)`,
        `LABEL ${first}`,
        test,
        `LABEL ${second}`,
        step,
        body,
        `JUMP(NAME ${first})`,
        `LABEL ${end}`,
      );
    };
    const choice = () =>
      this.seq(
        this.cjump(depth - 1, first, second),
        `LABEL ${first}`,
        deeper(),
        `JUMP(NAME ${end})`,
        `LABEL ${second}`,
        deeper(),
        `LABEL ${end}`,
      );
    return random.weighted([
      [5, () => `MOVE(${place()}, ${this.expression(depth)})`],
      [2, () => `EXP(CALL(NAME printint, ${this.expression(depth)}))`],
      [1, () => `EXP(${this.expression(depth)})`],
      [depth > 0 ? 1 : 0, () => `MOVE(ESEQ(${deeper()}, ${place()}), ${this.expression(depth - 1)})`],
      [depth > 0 ? 2 : 0, () => this.seq(deeper(), deeper())],
      [depth > 0 ? 2 : 0, choice],
      [depth > 0 ? 1 : 0, loop],
      [this.exits.length > 0 ? 1 : 0, () => this.seq(this.cjump(0, random.pick(this.exits), first), `LABEL ${first}`)],
    ]);
  }

  function(header, depth) {
    const statements = this.random.times(3, () => this.statement(depth));
    const prints = ["a", "b", "c"].map((name) => `EXP(CALL(NAME printint, TEMP ${name}))`);
    return `FUNCTION ${header}\nLOCAL own 4\n${this.seq(...statements, ...prints)}`;
  }

  program() {
    const callee = this.function("f(a, b)", 1);
    this.functions.push("f");
    this.lines = ["GLOBAL shared 4", callee, this.function("main()", 3)];
  }
}
