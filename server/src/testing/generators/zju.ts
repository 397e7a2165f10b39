import { NjuGenerator } from "./nju";

/** It respells NJU IR, and adds what only ZJU IR has. */
export class ZjuGenerator extends NjuGenerator {
  emit(...lines) {
    this.lines.push(...lines.flatMap((line) => this.respell(line)));
  }

  /** ZJU's operands are plain names, or in some places constants. */
  respell(line) {
    if (line.startsWith("GLOBAL_DEC")) return ["GLOBAL total:", ".WORD #7"];
    const [keyword, name, size] = line.split(" ");
    if (keyword === "DEC") return `DEC ${name} #${size}`;
    if (keyword === "READ") return `${name} = CALL read`;
    const before = [];
    const plain = line
      .replace(/&array/, "array")
      .replace(/&\w+/, "&total")
      .replace(keyword === "IF" || keyword.startsWith("*") ? /(?<= )(?:\*\w+|#\S+)/g : /(?<= )\*\w+/g, (operand) => {
        const temporary = this.fresh("t");
        before.push(`${temporary} = ${operand}`);
        return temporary;
      })
      .replace(" :=", " =")
      .replace(/ :$/, ":")
      .replace(" / ", this.random.pick([" / ", " % "]))
      .replace(/= (\w+)$/, this.random.chance(0.2) && !/array|\*/.test(line) ? "= -$1" : "= $1");
    return [...before, ...(keyword === "WRITE" ? [plain.replace("WRITE", "ARG"), "CALL write"] : [plain])];
  }
}
