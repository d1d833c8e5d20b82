import type { Brief } from "../game";

export const brief: Brief = {
  clause({ key, params }) {
    if (key === "dames.log.step") return `${params.move}`;
    if (key === "dames.log.huff") return { key: "brief.huffs", params };
    return { key: key === "dames.log.crowns" ? "brief.crowns" : "brief.takes", params };
  },
};
