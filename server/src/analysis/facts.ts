/** Every analysis of one function, each worked out when it is first asked for and then kept. */

import { type Effects, effectsOf } from "../ir/effects";
import type { IrFunction } from "../ir/program";
import { Assignments } from "./assignments";
import { Availability } from "./availability";
import { findConstants, type Known } from "./constants";
import type { Solution } from "./data-flow";
import { type Deadness, findDeadAssignments } from "./dead-assignments";
import { type Dominators, findDominators } from "./dominators";
import { buildFlowGraph, type FlowGraph } from "./flow-graph";
import { estimateFrequencies } from "./frequencies";
import { type HoistVerdict, judgeHoisting } from "./hoisting";
import type { IdSet } from "./id-set";
import { findLiveVariables } from "./liveness";
import { findLoops, type Loop, type LoopForest } from "./loops";
import { findPendingArguments, type PendingArguments } from "./pending-arguments";
import { Pointers } from "./pointers";
import { findReachingDefinitions, type ReachingDefinitions } from "./reaching-definitions";
import { Variables } from "./variables";

export class FunctionFacts {
  private readonly known = new Map<string | Loop, unknown>();

  constructor(readonly fn: IrFunction) {}

  private once<Fact>(key: string | Loop, find: () => Fact): Fact {
    if (!this.known.has(key)) this.known.set(key, find());
    return this.known.get(key) as Fact;
  }

  /** By position in the body. */
  get effects(): readonly Effects[] {
    return this.once("effects", () => this.fn.body.map((statement) => effectsOf(statement, this.fn)));
  }

  get variables(): Variables {
    return this.once("variables", () => new Variables(this.fn));
  }

  get graph(): FlowGraph {
    return this.once("graph", () => buildFlowGraph(this.fn));
  }

  get dominators(): Dominators {
    return this.once("dominators", () => findDominators(this.graph, this.graph.search));
  }

  get loops(): LoopForest {
    return this.once("loops", () => findLoops(this.graph, this.graph.search, this.dominators));
  }

  get liveness(): Solution<IdSet> {
    return this.once("liveness", () => findLiveVariables(this));
  }

  get reaching(): ReachingDefinitions {
    return this.once("reaching", () => findReachingDefinitions(this));
  }

  get deadAssignments(): ReadonlyMap<number, Deadness> {
    return this.once("deadAssignments", () => findDeadAssignments(this));
  }

  get pendingArguments(): PendingArguments {
    return this.once("pendingArguments", () => findPendingArguments(this.fn, this.graph));
  }

  get assignments(): Assignments {
    return this.once("assignments", () => new Assignments(this));
  }

  get pointers(): Pointers {
    return this.once("pointers", () => new Pointers(this));
  }

  /** By block. */
  get constants(): readonly (Known | undefined)[] {
    return this.once("constants", () => findConstants(this));
  }

  get availableExpressions(): Availability {
    return this.once("availableExpressions", () => new Availability(this, "expressions"));
  }

  get equations(): Availability {
    return this.once("equations", () => new Availability(this, "equations"));
  }

  /** By block. */
  get frequencies(): readonly number[] {
    return this.once("frequencies", () => estimateFrequencies(this.graph, this.graph.search, this.loops));
  }

  hoisting(loop: Loop): ReadonlyMap<number, HoistVerdict> {
    return this.once(loop, () => judgeHoisting(this, loop));
  }
}

const cache = new WeakMap<IrFunction, FunctionFacts>();

/** An `IrFunction` never changes, and the reader keeps it across edits elsewhere, so its facts stay true. */
export function factsOf(fn: IrFunction): FunctionFacts {
  const facts = cache.get(fn) ?? new FunctionFacts(fn);
  cache.set(fn, facts);
  return facts;
}
