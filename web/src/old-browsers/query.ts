/** A container query, as the build hands it to the page. */
export interface Query {
  /** The container's name, if it asks for one. */
  name?: string;
  /** It holds if all the comparisons of one list do. */
  anyOf: Comparison[][];
  /** The selectors of its rules. */
  subjects: string[];
}

export interface Comparison {
  feature: "width" | "height" | "aspect-ratio";
  operator: "<" | "<=" | ">" | ">=";
  number: number;
  inRem: boolean;
}

export function holds({ anyOf }: Query, { width, height }: DOMRectReadOnly, rem: number): boolean {
  return anyOf.some((allOf) =>
    allOf.every(({ feature, operator, number, inRem }) => {
      const found = { width, height, "aspect-ratio": width / height }[feature];
      const limit = inRem ? number * rem : number;
      if (found === limit) return operator.endsWith("=");
      return found < limit === operator.startsWith("<");
    }),
  );
}
