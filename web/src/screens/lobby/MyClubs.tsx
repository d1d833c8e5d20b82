import { Icon } from "../../design/Icon";
import { me } from "../../device/me";
import { t } from "../../words";

export function MyClubs() {
  const clubs = me.value?.clubs ?? [];
  if (clubs.length === 0) return null;
  return (
    <nav class="elsewhere my-clubs" aria-label={t("lobby.my_clubs")}>
      <ul class="bare-list">
        {clubs.map(({ id, name }) => (
          <li key={id}>
            <a class="card" href={`/club/${id}`}>
              <span class="plate">
                <Icon name="people" />
              </span>
              <span>
                <strong>{name}</strong>
                <span class="soft small">{t("lobby.my_clubs.about")}</span>
              </span>
              <Icon name="next" />
            </a>
          </li>
        ))}
      </ul>
    </nav>
  );
}
