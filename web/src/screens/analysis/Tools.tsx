/** Whose game is on the board, where it is kept, and what can be done with it. */
import { Button, LinkButton } from "../../design/Button";
import { navigate } from "../../device/router";
import { saveFile } from "../../device/saveFile";
import { language, t } from "../../words";
import { AddFile } from "../collections/AddFile";
import { nameOf } from "../collections/api";
import { dateOf, titleOf } from "../collections/GameList";
import { askOfFile } from "../review/api";
import type { Doing } from "./AnalysisPage";
import { newBoard, openAt } from "./address";
import type { KeptGame } from "./keeping";
import { asPdn, mainLineOf, rulesToPlay } from "./study";

interface Props {
  game: KeptGame;
  players: string[];
  isOver: boolean;
  onDo: (doing: Doing) => void;
  onOpen: (game: KeptGame) => void;
}

export function Tools({ game, players, isOver, onDo, onOpen }: Props) {
  const [study, { collection, table, date = "" }] = [game.study.value, game.about.value];
  const { Event: event = "", Round: round = "" } = study.tags;
  const title = titleOf({ players, event });
  const known = [
    title === event ? "" : event,
    round,
    dateOf({ date }),
    study.result.replace(/1\/2/g, "½"),
  ];
  const about = known.map((text) => text.replace(/\.?\?+|^\*$/g, "")).filter(Boolean);

  async function review() {
    await game.save();
    const isAsPlayed = game.isSaved.value && !!game.about.value.has_first_line;
    if (isAsPlayed && table) return navigate(`/t/${table}/review`);
    navigate(await askOfFile(await asPdn(mainLineOf(game.study.value, isAsPlayed))));
  }

  return (
    <>
      {game.isKept && (
        <div class="heading">
          <h2>{title}</h2>
          <p class="soft small">{about.join(" · ")}</p>
          <p class="soft small kept">
            {game.isSaved.value && collection ? (
              <a href={`/collections/${collection.id}`}>
                {t("study.saved_in", { name: nameOf(collection) })}
              </a>
            ) : (
              t("study.saving")
            )}
          </p>
        </div>
      )}
      <div class="menu tools">
        {!isOver && (
          <Button kind="primary" icon="play" onClick={() => onDo("playing on")}>
            {t("study.play_on")}
          </Button>
        )}
        <Button icon="edit" onClick={() => onDo("setting up")}>
          {t("study.set_up")}
        </Button>
        <Button icon="share" onClick={() => onDo("sharing")}>
          {t("study.share_position")}
        </Button>
        {mainLineOf(study, false).nodes.length > 1 && (
          <Button icon="chart" onClick={review}>
            {t("study.review_game")}
          </Button>
        )}
        <Button icon="list" onClick={() => onDo("naming")}>
          {t("study.details")}
        </Button>
        {table && game.isSaved.value ? (
          // Only the server knows the players' names.
          <LinkButton icon="download" href={`/api/studies/${game.id}/pdn?language=${language()}`}>
            {t("study.download_pdn")}
          </LinkButton>
        ) : (
          <Button
            icon="download"
            onClick={async () => saveFile(await asPdn(study), `${title}.pdn`)}
          >
            {t("study.download_pdn")}
          </Button>
        )}
        <AddFile onGame={async (id) => onOpen(await openAt(id, 0))} />
        {(game.isKept || study.position) && (
          <Button icon="plus" onClick={() => onOpen(newBoard({ rules: rulesToPlay(study) }))}>
            {t("study.new_board")}
          </Button>
        )}
        <LinkButton icon="book" href="/collections">
          {t("collections.title")}
        </LinkButton>
      </div>
    </>
  );
}
