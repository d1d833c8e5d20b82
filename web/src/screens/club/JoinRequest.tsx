import { useEffect } from "preact/hooks";
import { Button } from "../../design/Button";
import { announce } from "../../device/announce";
import { t } from "../../words";
import type { ClubFeed } from "./feed";

/** Someone has picked a name from the roster, and waits for an organiser. */
export function JoinRequest({ feed, id, member }: { feed: ClubFeed; id: string; member: string }) {
  const asked = feed.view.value.members.find((each) => each.id === member);
  const question = t("club.request", { name: asked?.name ?? "", number: id });
  useEffect(() => announce(question), []);
  return (
    <div class="notice stack">
      <p>
        <strong>{question}</strong> {asked?.has_device && t("club.request.replaces")}{" "}
        {asked?.organiser && t("club.request.organiser")}
      </p>
      <div class="row">
        <Button kind="primary" onClick={() => feed.act({ action: "let_in", request: id })}>
          {t("club.request.let_in")}
        </Button>
        <Button onClick={() => feed.act({ action: "turn_away", request: id })}>
          {t("club.request.turn_away")}
        </Button>
      </div>
    </div>
  );
}
