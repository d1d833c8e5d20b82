/** What a club adds to the screens of a game: choosing where it counts, and the way back. */
import { useState } from "preact/hooks";
import { get } from "../../api/client";
import { LinkButton } from "../../design/Button";
import { Select } from "../../design/fields";
import { useLoad } from "../../design/useLoad";
import { me } from "../../device/me";
import { navigate } from "../../device/router";
import { loadWords, t } from "../../words";
import type { Club } from "./feed";

export interface Counting {
  club: Club | null;
  choose: (id: string | null) => void;
}

/** The club in which a new game will count. It is in the address, so a reload keeps it. */
export function useCounting() {
  const [id, setId] = useState(new URLSearchParams(location.search).get("club"));
  function choose(next: string | null) {
    setId(next);
    navigate(location.pathname + (next ? `?club=${next}` : ""), { replace: true });
  }
  return useLoad(async (): Promise<Counting> => {
    if (id || me.value?.clubs.length) await loadWords("club");
    return { club: id ? await get<Club>(`/api/clubs/${encodeURIComponent(id)}`) : null, choose };
  }, [id]);
}

/** Nothing, for someone who is in no club. */
export function CountsIn({ club, choose }: Counting) {
  const others = me.value?.clubs.filter(({ id }) => id !== club?.id) ?? [];
  const clubs = club ? [club, ...others] : others;
  if (clubs.length === 0) return null;
  return (
    <Select<string | null>
      label={t("club.counts")}
      value={club?.id ?? null}
      options={[[null, t("club.counts.nowhere")], ...clubs.map((c) => [c.id, c.name] as const)]}
      onChange={choose}
    />
  );
}

/** The page of a game's club, unless I am only a guest at the game. */
export function clubAddress(id: string | null): string | undefined {
  return me.value?.clubs.some((club) => club.id === id) ? `/club/${id}` : undefined;
}

export function BackToClub({ club }: { club: string | null }) {
  const address = clubAddress(club);
  if (!address) return null;
  return (
    <LinkButton icon="people" href={address}>
      {t("club.back")}
    </LinkButton>
  );
}
