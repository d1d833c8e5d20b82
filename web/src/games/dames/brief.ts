import type { Brief } from "../game";

export const brief: Brief = {
  clause({ key, params }) {
    if (key === "dames.log.step") return `${params.move}`;
    return { key: key === "dames.log.crowns" ? "brief.crowns" : "brief.takes", params };
  },
};
