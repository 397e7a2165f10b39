/** All that is wrong with a file, or worth remarking on. A new check is a file and a row of `CHECKS`. */
import { type Diagnostic, DiagnosticSeverity, DiagnosticTag } from "vscode-languageserver-types";
import { type FunctionFacts, factsOf } from "../../analysis/facts";
import { DEFAULT_SEVERITIES, type Problem, type ProblemCode, type Severity } from "../../ir/problem";
import type { IrFunction } from "../../ir/program";
import { shiftProblem } from "../../notation/sections";
import type { Source } from "../../notation/source";
import { rangeOf } from "../ranges";
import type { Settings } from "../settings";
import { checkCalls } from "./calls";
import { checkDeadAssignments } from "./dead-assignment";
import { checkLabels } from "./labels";
import { checkInvariants, checkIrreducibleLoops } from "./loops";
import { checkReturns } from "./missing-return";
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

/** Runs the checks on each function that it has not seen yet. The result is in text order, with lines of the file. */
function checker(checks: readonly Check[]): (source: Source) => Problem[] {
  const cache = new WeakMap<IrFunction, readonly Problem[]>();
  return (source) => {
    const inFunctions = source.program.functions.flatMap(({ fn, firstLine }) => {
      const problems = cache.get(fn) ?? checks.flatMap((check) => check(factsOf(fn)));
      cache.set(fn, problems);
      return problems.map((problem) => shiftProblem(problem, firstLine));
    });
    return [...source.problems, ...inFunctions].sort(
      (a, b) => a.span.line - b.span.line || a.span.column - b.span.column,
    );
  };
}

export const problemsOf = checker(CHECKS);
const possibleErrorsOf = checker(ERROR_CHECKS);

export function severityOf(problem: Problem): Severity {
  return problem.severity ?? DEFAULT_SEVERITIES[problem.code];
}

/** What stops the program from being run or compiled, whatever the user's settings say. */
export function errorsOf(source: Source): Problem[] {
  return possibleErrorsOf(source).filter((problem) => severityOf(problem) === "error");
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
