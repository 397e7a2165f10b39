/** All that is wrong with a file, or worth remarking on. A new check is a file and a row of `CHECKS`. */
import { type Diagnostic, DiagnosticSeverity, DiagnosticTag } from "vscode-languageserver-types";
import { type FunctionFacts, factsOf } from "../../analysis/facts";
import { DEFAULT_SEVERITIES, type Problem, type ProblemCode, type Severity } from "../../ir/problem";
import type { IrFunction, PlacedFunction } from "../../ir/program";
import { shiftProblem } from "../../notation/sections";
import type { Source } from "../../notation/source";
import { rangeOf } from "../ranges";
import type { Settings } from "../settings";
import { checkCalls } from "./calls";
import { checkConstantConditions } from "./constant-condition";
import { checkDeadAssignments } from "./dead-assignment";
import { checkDivisions } from "./division-by-zero";
import { checkLabels } from "./labels";
import { checkInvariants, checkIrreducibleLoops } from "./loops";
import { checkReturns } from "./missing-return";
import { checkRedundantExpressions } from "./redundant-expression";
import { checkUninitialized } from "./uninitialized";
import { checkUnreachable } from "./unreachable";

type Check = (facts: FunctionFacts) => Problem[];

/** These can find errors, which stop a program from running. */
const ERROR_CHECKS: readonly Check[] = [checkLabels, checkCalls];
const CHECKS: readonly Check[] = [
  ...ERROR_CHECKS,
  checkReturns,
  checkUnreachable,
  checkDeadAssignments,
  checkUninitialized,
  checkInvariants,
  checkIrreducibleLoops,
];
/** These run only where `canFollowValues`. */
const VALUE_CHECKS: readonly Check[] = [checkRedundantExpressions, checkConstantConditions, checkDivisions];

/** Runs the checks on a function, unless it has seen that one before. The result has lines of the file. */
function checker(checks: readonly Check[]): (placed: PlacedFunction) => Problem[] {
  const cache = new WeakMap<IrFunction, readonly Problem[]>();
  return ({ fn, firstLine }) => {
    const problems = cache.get(fn) ?? checks.flatMap((check) => check(factsOf(fn)));
    cache.set(fn, problems);
    return problems.map((problem) => shiftProblem(problem, firstLine));
  };
}

const checkFunction = checker(CHECKS);
const checkForErrors = checker(ERROR_CHECKS);
const checkValues = checker(VALUE_CHECKS);

function inTextOrder(problems: Problem[]): Problem[] {
  return problems.sort((a, b) => a.span.line - b.span.line || a.span.column - b.span.column);
}

export function problemsOf(source: Source): Problem[] {
  const { functions } = source.program;
  const followed = functions.filter((placed) => canFollowValues(source, placed));
  return inTextOrder([...source.problems, ...functions.flatMap(checkFunction), ...followed.flatMap(checkValues)]);
}

export function severityOf(problem: Problem): Severity {
  return problem.severity ?? DEFAULT_SEVERITIES[problem.code];
}

const errorsBySource = new WeakMap<Source, readonly Problem[]>();

/** What stops the program from being run or compiled, whatever the user's settings say. */
export function errorsOf(source: Source): readonly Problem[] {
  const known = errorsBySource.get(source);
  if (known) return known;
  const problems = [...source.problems, ...source.program.functions.flatMap(checkForErrors)];
  const errors = inTextOrder(problems.filter((problem) => severityOf(problem) === "error"));
  errorsBySource.set(source, errors);
  return errors;
}

/** Constants and available expressions can take quadratic time, and typing must not wait for them. */
const MOST_STATEMENTS_FOLLOWED = 2000;

/**
 * Whether to say anything about the function's values. With an error in it, they have no meaning yet, and a dump's
 * depend on a machine that is unknown.
 */
export function canFollowValues(source: Source, { fn, firstLine }: PlacedFunction): boolean {
  if (fn.isDump || fn.body.length > MOST_STATEMENTS_FOLLOWED) return false;
  if (fn.body.some(({ kind }) => kind === "unreadable")) return false;
  return !errorsOf(source).some(({ span }) => firstLine <= span.line && span.line < firstLine + fn.lineCount);
}

const PROTOCOL_SEVERITIES: Readonly<Record<Severity, DiagnosticSeverity>> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  information: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

const FADED: ReadonlySet<ProblemCode> = new Set(["dead-assignment", "unreachable", "unused-label", "skipped-text"]);

export function diagnostics(source: Source, uri: string, settings: Settings): Diagnostic[] {
  return problemsOf(source).flatMap((problem): Diagnostic[] => {
    const { code, span, message, related } = problem;
    const chosen = settings.diagnostics[code];
    if (chosen === "off") return [];
    // An editor sends the default of a setting as if the user had chosen it. That must not raise the milder cases.
    const severity = chosen === undefined || chosen === DEFAULT_SEVERITIES[code] ? severityOf(problem) : chosen;
    return [
      {
        range: rangeOf(span, 0),
        severity: PROTOCOL_SEVERITIES[severity],
        source: "tac",
        code,
        message,
        tags: FADED.has(code) ? [DiagnosticTag.Unnecessary] : undefined,
        relatedInformation: related?.map((note) => ({
          location: { uri, range: rangeOf(note.span, 0) },
          message: note.message,
        })),
      },
    ];
  });
}
