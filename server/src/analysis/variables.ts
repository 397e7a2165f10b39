/** The variables that data flow tracks, numbered so that sets of them are `IdSet`s. Arrays are memory, and not here. */
import { at } from "../ir/at";
import { addressTakenNames, Reach, reachOf } from "../ir/effects";
import type { IrFunction } from "../ir/program";
import { type IdSet, members, setOf } from "./id-set";

export class Variables {
  /** By id, which is alphabetical order. */
  readonly names: readonly string[];
  /** What is live when the function ends: globals, registers, and a fragment's results. */
  readonly liveAtExit: IdSet;
  private readonly ids: ReadonlyMap<string, number>;
  private readonly reaches: ReadonlyMap<string, Reach>;
  private readonly setsByReach: readonly IdSet[];
  private readonly namesByReach = new Map<Reach, readonly string[]>();

  constructor(fn: IrFunction) {
    const all = [...fn.variables.values()];
    const addressTaken = addressTakenNames(fn);
    this.reaches = new Map(all.map((variable) => [variable.name, reachOf(variable, addressTaken.has(variable.name))]));
    this.names = all
      .filter(({ shape }) => shape === "scalar")
      .map(({ name }) => name)
      .sort();
    this.ids = new Map(this.names.map((name, id) => [name, id]));
    this.setsByReach = Object.values(Reach).map((reach) =>
      this.setOf(this.names.filter((name) => this.isWithin(reach, name))),
    );
    const outliving = this.names.filter(
      (name) => fn.variables.get(name)?.scope === "global" || fn.variables.get(name)?.isRegister,
    );
    this.liveAtExit = this.setOf([...outliving, ...(fn.fragment?.liveOut ?? [])]);
  }

  idOf(name: string): number {
    const id = this.ids.get(name);
    if (id === undefined) throw new Error(`'${name}' is not a scalar variable of this function`);
    return id;
  }

  tracks(name: string): boolean {
    return this.ids.has(name);
  }

  setOf(names: readonly string[]): IdSet {
    return setOf(names.map((name) => this.idOf(name)));
  }

  namesOf(set: IdSet): string[] {
    return members(set).map((id) => at(this.names, id));
  }

  /** The variables that a statement of this reach may touch. */
  within(reach: Reach): IdSet {
    return at(this.setsByReach, reach);
  }

  namesWithin(reach: Reach): readonly string[] {
    const names = this.namesByReach.get(reach) ?? this.namesOf(this.within(reach));
    this.namesByReach.set(reach, names);
    return names;
  }

  /** It takes arrays too. */
  isWithin(reach: Reach, name: string): boolean {
    return (this.reaches.get(name) ?? Reach.everything) <= reach;
  }
}
