/** Printed sheets for the wall and for the winners. */
import { useEffect } from "preact/hooks";
import { invitation, Qr } from "../../design/Share";
import { useLoad } from "../../design/useLoad";
import { language, t, written } from "../../words";
import type { Tournament } from "./feed";
import { about } from "./wording";

const PLACES = ["first", "second", "third"] as const;

/** It opens the browser's dialog once its code is drawn. */
export function Poster({ view, path, call }: { view: Tournament; path: string; call: string }) {
  const { value } = useLoad(() => invitation(path), [path]);
  useEffect(() => {
    if (value) print();
  }, [value]);
  return (
    <section class="poster">
      <p>{view.club_name}</p>
      <h2>{view.name}</h2>
      <p>{about(view)}</p>
      {value?.rows && <Qr rows={value.rows} />}
      <h3>{call}</h3>
      <p class="address">{value?.url}</p>
    </section>
  );
}

/** One to a page: for the first three places, or for everyone who played. */
export function Diplomas({ view, forAll }: { view: Tournament; forAll: boolean }) {
  const ended = new Date((view.rounds.at(-1)?.started_at ?? view.now) * 1000);
  const day = ended.toLocaleDateString(language(), {
    day: "numeric",
    month: "long",
    year: "numeric",
  });
  const rows = view.standings.filter(
    ({ place, played }) => place <= PLACES.length || (forAll && played > 0),
  );
  const members = (entrant: number) => written(view.entrants[entrant]?.names ?? []);
  return (
    <>
      {rows.map(({ entrant, place }) => (
        <section key={entrant} class="diploma">
          <img src="/icon.svg" alt="" />
          <p>{view.club_name}</p>
          <h2>{view.name}</h2>
          <h3>{t(`tournament.diploma.${PLACES[place - 1] ?? "took_part"}`)}</h3>
          <p class="holder">{view.entrants[entrant]?.name ?? members(entrant)}</p>
          {view.entrants[entrant]?.name && <p>{members(entrant)}</p>}
          <p class="when">
            {t(`${view.game}.name`)} · {day}
          </p>
          <p class="signature">{t("tournament.diploma.signature")}</p>
        </section>
      ))}
    </>
  );
}
