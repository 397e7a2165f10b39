import type { Signature } from "../../ir/program";
import { remembered } from "../../ir/remembered";
import type { FunctionSyntax } from "../notation";

export function nameOf(syntax: FunctionSyntax): string {
  return syntax.header?.item.name.name ?? "main";
}

/** A signature follows from the header and the declarations alone, so no function waits for another to be bound. */
export const signatureOf = remembered((syntax: FunctionSyntax): Signature => {
  const items = syntax.entries.map(({ item }) => item);
  const header = syntax.header?.item;
  const declaredTypes = new Map(
    items.filter((item) => item.kind === "declaration").flatMap(({ name, type }) => (type ? [[name.name, type]] : [])),
  );
  const resultType = header?.resultType ?? "int";
  if (header?.parameters) {
    return {
      parameterTypes: header.parameters.map(({ name, type }) => type ?? declaredTypes.get(name.name) ?? "int"),
      resultType,
      ...(header.returnsNothing && { returnsNothing: true }),
    };
  }

  const parameters = items.filter((item) => item.kind === "parameter");
  // An unreadable line may be a parameter that is being typed.
  const mayHaveMore = items.some((item) => item.kind === "unreadable" && /^param$/i.test(item.words[0] ?? ""));
  if (mayHaveMore || (parameters.length === 0 && !syntax.declaresParameters)) return { resultType };
  return { parameterTypes: parameters.map(({ target }) => declaredTypes.get(target.name) ?? "int"), resultType };
});
