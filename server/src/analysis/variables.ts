/** The variables that data flow tracks, numbered so that sets of them are `IdSet`s. Arrays are memory, and not here. */
import { at } from "../ir/at";
import { addressTakenNames, Reach, reachOf } from "../ir/effects";
import type { IrFunction } from "../ir/program";
import { EMPTY, type IdSet, members, setOf } from "./id-set";

export class Variables {
  /** By id, which is alphabetical order. */
  readonly names: readonly string[];
  /** What is live when the function ends: globals, registers, and a fragment's results. */
  readonly liveAtExit: IdSet;
  private readonly ids = new Map<string, number>();
  private readonly reaches = new Map<string, Reach>();
  private readonly setsByReach: IdSet[] = [EMPTY];
  private readonly namesByReach = new Map<Reach, readonly string[]>();

  constructor(fn: IrFunction) {
    const addressTaken = addressTakenNames(fn);
    const names: string[] = [];
    for (const variable of fn.variables.values()) {
      this.reaches.set(variable.name, reachOf(variable, addressTaken.has(variable.name)));
      if (variable.shape === "scalar") names.push(variable.name);
    }
    this.names = names.sort();
    for (const name of names) this.ids.set(name, this.ids.size);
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
    const known = this.setsByReach[reach];
    if (known !== undefined) return known;
    const set = this.setOf(this.names.filter((name) => this.isWithin(reach, name)));
    this.setsByReach[reach] = set;
    return set;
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
