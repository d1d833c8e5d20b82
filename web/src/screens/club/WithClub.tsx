import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { LinkButton } from "../../design/Button";
import { Page } from "../../design/Page";
import { Empty, Failure, Waiting } from "../../design/States";
import { useFeed } from "../../design/useFeed";
import { t } from "../../words";
import { ClubFeed, isShutOut } from "./feed";
import "./club.css";
import "./figures.css";

interface Props {
  id: string;
  children: (feed: ClubFeed) => ComponentChildren;
}

/** Follows a club for one of its screens, or says why it cannot be shown. */
export function WithClub({ id, children }: Props) {
  const { value, error, retry } = useFeed(async () => ({ feed: await ClubFeed.open(id) }), [id]);
  const feed = value?.feed;
  const connection = feed?.connection.value;
  useEffect(() => {
    if (connection === "offline" || connection === "gone") void feed?.checkAccess();
  }, [connection]);
  const failure = feed?.refusal.value ?? error;
  useEffect(() => {
    if (isShutOut(failure)) feed?.close();
  }, [failure]);

  if (isShutOut(failure)) {
    const isGone = failure.status === 404;
    return (
      <Page>
        <Empty
          icon="people"
          title={t(isGone ? "club.gone" : "club.private")}
          text={isGone ? undefined : t("club.private.about")}
        >
          <LinkButton href="/">{t("page.home")}</LinkButton>
        </Empty>
      </Page>
    );
  }
  if (feed) return <>{children(feed)}</>;
  return <Page>{failure ? <Failure error={failure} retry={retry} /> : <Waiting />}</Page>;
}
