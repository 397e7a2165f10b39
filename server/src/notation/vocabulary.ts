/** The words of each notation, and enough of its shape to tell what a half-typed line needs next. */
import { NEGATED_RELATIONS, OPERATORS } from "../tree/tree";
import type { NotationId } from "./notation";

export interface Snippet {
  readonly name: string;
  readonly description: string;
  /** In the snippet syntax of the Language Server Protocol. */
  readonly lines: readonly string[];
}

export interface Vocabulary {
  /** What is written in front of a name, and is no part of it. */
  readonly sigils: { readonly variable: string; readonly label: string; readonly function: string };
  /** Matches the word that a text ends in, with its sigil. The word may be empty. */
  readonly lastWord: RegExp;
  /** Matches the start of a line, if what follows is in a comment or a string. */
  readonly prose: RegExp;
  /** Each matches the start of a line, if the next word has to be of that kind. */
  readonly before: {
    readonly label: RegExp;
    readonly function: RegExp;
    readonly statement: RegExp;
    readonly type?: RegExp;
  };
  readonly statementKeywords: readonly string[];
  /** Those that stand further on in a statement, each group with what the line must start with. */
  readonly innerKeywords: readonly { readonly after: RegExp; readonly words: readonly string[] }[];
  readonly types: readonly string[];
  readonly snippets: readonly Snippet[];
}

const NO_SIGILS = { variable: "", label: "", function: "" };

function words(text: string): string[] {
  return text.split(" ");
}

/** `<1:name>` stands for a placeholder, whose own syntax would look like that of a template literal. */
function snippet(name: string, description: string, ...lines: string[]): Snippet {
  return { name, description, lines: lines.map((line) => line.replace(/<(\d:\w+)>/g, "$${$1}")) };
}

const TEXTBOOK: Vocabulary = {
  sigils: NO_SIGILS,
  lastWord: /[\p{L}\p{N}_$]*$/u,
  prose: /^\s*;|^(?:[^"]|"[^"]*")*(?:#|\/\/|"[^"]*$)/,
  before: {
    label: /\b(?:goto|jmp|jump)(?:\s+|\s*\(\s*)$|\(\s*j[^,]*,[^,]*,[^,]*,\s*$/i,
    function: /\bl?call(?:\s+|\s*\(\s*)$|\(\s*call\s*,\s*$/i,
    statement: /(?:^\s*(?:\(\d+\)|\d+[.)]|\d+\s)?|[:;])\s*$/,
  },
  statementKeywords: words("goto if ifFalse param call return halt read print func end global local int float"),
  innerKeywords: [
    { after: /(?:[^<>!=]=|←)\s*$/, words: ["call"] },
    { after: /\bif\w*\s(?!.*\bgoto\b).*[\p{L}\p{N}_)\]]\s+$/iu, words: ["goto"] },
    { after: /\bif.*\bgoto\s+\S+\s+$/i, words: ["else"] },
  ],
  types: [],
  snippets: [
    snippet("func", "A function", "func <1:name>(<2:n>)", "\t$0", "\treturn <2:n>", "end"),
    snippet(
      "loop",
      "A loop that counts",
      "<1:i> := 0",
      "<2:loop>:",
      "if <1:i> >= <3:n> goto <4:done>",
      "$0",
      "<1:i> := <1:i> + 1",
      "goto <2:loop>",
      "<4:done>:",
    ),
    snippet(
      "ifelse",
      "A choice of two paths",
      "ifFalse <1:condition> goto <2:otherwise>",
      "$4",
      "goto <3:join>",
      "<2:otherwise>:",
      "$0",
      "<3:join>:",
    ),
    snippet("live-out", "What is needed when the fragment ends", "# live-out: $0"),
  ],
};

/** NJU's and ZJU's notations have the same shape. */
const COURSE_IR = {
  sigils: NO_SIGILS,
  lastWord: /[\p{L}\p{N}_$.]*$/u,
  before: { label: /\bGOTO\s+$/, function: /\bCALL\s+$/, statement: /^\s*$/ },
  innerKeywords: [
    { after: /[^<>!=]=\s*$/, words: ["CALL"] },
    { after: /^\s*IF\s+\S+\s+\S+\s+\S+\s+$/, words: ["GOTO"] },
  ],
  types: [],
};

const NJU: Vocabulary = {
  ...COURSE_IR,
  prose: /^\s*#|;|\/\//,
  statementKeywords: words("FUNCTION LABEL GOTO IF ARG PARAM RETURN READ WRITE DEC"),
  snippets: [
    snippet("func", "A function", "FUNCTION <1:name> :", "PARAM <2:n>", "$0", "RETURN <2:n>"),
    snippet(
      "loop",
      "A loop that counts",
      "<1:i> := #0",
      "LABEL <2:loop> :",
      "IF <1:i> >= <3:n> GOTO <4:done>",
      "$0",
      "<1:i> := <1:i> + #1",
      "GOTO <2:loop>",
      "LABEL <4:done> :",
    ),
    snippet(
      "ifelse",
      "A choice of two paths",
      "IF <1:a> != <2:b> GOTO <3:otherwise>",
      "$5",
      "GOTO <4:join>",
      "LABEL <3:otherwise> :",
      "$0",
      "LABEL <4:join> :",
    ),
  ],
};

const ZJU: Vocabulary = {
  ...COURSE_IR,
  prose: /^\s*#|\/\/|\/\*(?!.*\*\/)/,
  statementKeywords: words("FUNCTION LABEL GOTO IF ARG PARAM CALL RETURN DEC GLOBAL .WORD"),
  snippets: [
    snippet("func", "A function", "FUNCTION <1:name>:", "PARAM <2:n>", "$0", "RETURN <2:n>"),
    snippet(
      "loop",
      "A loop that counts",
      "<1:i> = #0",
      "<2:one> = #1",
      "LABEL <3:loop>:",
      "IF <1:i> >= <4:n> GOTO <5:done>",
      "$0",
      "<1:i> = <1:i> + <2:one>",
      "GOTO <3:loop>",
      "LABEL <5:done>:",
    ),
    snippet(
      "ifelse",
      "A choice of two paths",
      "IF <1:a> != <2:b> GOTO <3:otherwise>",
      "$5",
      "GOTO <4:join>",
      "LABEL <3:otherwise>:",
      "$0",
      "LABEL <4:join>:",
    ),
    snippet("read", "Read an integer", "<1:x> = CALL read"),
    snippet("write", "Print an integer", "ARG <1:x>", "CALL write"),
  ],
};

const BRIL: Vocabulary = {
  sigils: { variable: "", label: ".", function: "@" },
  lastWord: /@?[\w%.]*$/,
  prose: /^(?:'(?:\\.|[^\\])'|[^#'])*(?:#|'\\?$)/,
  before: {
    label: /\b(?:jmp|br\s+[^\s;]+(?:\s+\.[^\s;]+)?)\s+$/,
    function: /\bcall\s+$/,
    statement: /(?:^|[;{]|(?:^|[\s;{])\.[\w%.]+:)\s*$/,
    type: /[:<]\s*$/,
  },
  statementKeywords: words("print jmp br call ret store free nop"),
  innerKeywords: [
    {
      after: /=\s*$/,
      words: [
        ...words("const id call add sub mul div eq lt gt le ge not and or alloc load ptradd"),
        ...words("fadd fsub fmul fdiv feq flt fle fgt fge ceq clt cle cgt cge char2int int2char"),
      ],
    },
    { after: /\bconst\s+$/, words: ["true", "false"] },
  ],
  types: words("int bool float char ptr"),
  snippets: [
    snippet("func", "A function", "@<1:name>(<2:n>: int): int {", "\t$0", "\tret <2:n>;", "}"),
    snippet("const", "A constant", "<1:x>: int = const <2:0>;"),
    snippet(
      "loop",
      "A loop that counts",
      "<1:i>: int = const 0;",
      "<2:one>: int = const 1;",
      ".<3:loop>:",
      "<4:more>: bool = lt <1:i> <5:n>;",
      "br <4:more> .<6:body> .<7:done>;",
      ".<6:body>:",
      "$0",
      "<1:i>: int = add <1:i> <2:one>;",
      "jmp .<3:loop>;",
      ".<7:done>:",
    ),
    snippet(
      "ifelse",
      "A choice of two paths",
      "br <1:condition> .<2:then> .<3:otherwise>;",
      ".<2:then>:",
      "$5",
      "jmp .<4:join>;",
      ".<3:otherwise>:",
      "$0",
      ".<4:join>:",
    ),
  ],
};

const TREE: Vocabulary = {
  sigils: NO_SIGILS,
  lastWord: /[\p{L}\p{N}_$.:]*$/u,
  prose: /#|\/\//,
  before: { label: /\bJUMP\(\s*NAME\s+$/, function: /\bCALL\(\s*NAME\s+$/, statement: /^\s*$|\bE?SEQ\(\s*$/ },
  statementKeywords: words("MOVE EXP JUMP CJUMP SEQ LABEL BINOP MEM TEMP ESEQ NAME CONST CALL"),
  innerKeywords: [
    { after: /\bBINOP\(\s*$/, words: OPERATORS },
    { after: /\bCJUMP\(\s*$/, words: Object.keys(NEGATED_RELATIONS) },
    { after: /(?:(?<!BINOP|CJUMP)\(|,)\s*$/, words: words("BINOP MEM TEMP ESEQ NAME CONST CALL") },
  ],
  types: [],
  snippets: [snippet("func", "A function", "FUNCTION <1:name>(<2:n>)", "$0", "MOVE(TEMP rv, TEMP <2:n>)")],
};

const VOCABULARIES: Readonly<Record<NotationId, Vocabulary>> = {
  textbook: TEXTBOOK,
  nju: NJU,
  zju: ZJU,
  bril: BRIL,
  tree: TREE,
};

export function vocabularyOf(notation: { readonly id: NotationId }): Vocabulary {
  return VOCABULARIES[notation.id];
}
