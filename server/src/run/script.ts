import type { Value } from "../ir/program";

/**
 * Builds one JavaScript function. The source holds only this layer's own words and integers. All else, a user's names
 * and strings above all, is handed over as a value, so no text of a program can ever be taken for code.
 */
export class Script {
  private readonly names = new Map<unknown, string>();

  /** The name that stands for this value in the source. */
  refer(value: unknown): string {
    const name = this.names.get(value) ?? `k${this.names.size}`;
    this.names.set(value, name);
    return name;
  }

  literal(value: Value): string {
    // A map takes -0 for 0.
    if (Object.is(value, -0)) return "(-0)";
    return Number.isSafeInteger(value) ? `(${value})` : this.refer(value);
  }

  compile<Compiled>(parameters: string, body: string): Compiled {
    const constants = [...this.names.values()].map((name, index) => `const ${name} = values[${index}];`);
    const make = new Function(
      "values",
      `"use strict"; ${constants.join(" ")} return (${parameters}) => {\n${body}\n};`,
    );
    return make([...this.names.keys()]);
  }
}
