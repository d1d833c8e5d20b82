import { Icon } from "../../design/Icon";
import { t } from "../../words";
import type { ClubFeed } from "./feed";
import { Growing } from "./Growing";
import { useSearch } from "./names";
import { Teams } from "./Teams";

export function Members({ feed, onMember }: { feed: ClubFeed; onMember: (id: string) => void }) {
  const { members, here, you } = feed.view.value;
  const { box, found } = useSearch(members);
  return (
    <>
      {feed.isOrganiser && <Growing feed={feed} />}
      <section class="club-section">
        <h2>{t("club.members.count", { count: members.length })}</h2>
        {box}
        {found.length === 0 && <p class="soft">{t("club.search.nobody")}</p>}
        <ul class="card bare-list club-rows" hidden={found.length === 0}>
          {found.map(({ id, name, organiser, has_device }) => {
            const notes = [
              organiser && t("club.member.organiser"),
              here.includes(id) && t("club.member.here"),
              feed.isOrganiser && !has_device && t("club.member.no_device"),
            ];
            return (
              <li key={id}>
                <button type="button" onClick={() => onMember(id)}>
                  <span class={here.includes(id) ? "here-dot" : "here-dot away"} />
                  <span class="words">
                    <strong>
                      {name}{" "}
                      {id === you.member && <span class="badge">{t("club.member.you")}</span>}
                    </strong>
                    <span class="soft small">{notes.filter(Boolean).join(" · ")}</span>
                  </span>
                  <Icon name="next" />
                </button>
              </li>
            );
          })}
        </ul>
        {!feed.isOrganiser && <p class="soft small">{t("club.invite.ask")}</p>}
      </section>
      <Teams feed={feed} />
    </>
  );
}
