/** Whose game is on the board, and what can be done with it. */
import { Button } from "../../design/Button";
import { navigate } from "../../device/router";
import { t } from "../../words";
import { askOfFile } from "../review/api";
import { OpenFile, type Picked } from "../study/OpenFile";
import { asPdn, type Study } from "./study";

interface Props {
  study: Study;
  names: string[];
  /** Missing once the game on the board is over. */
  onPlayOn?: () => void;
  onSetUp: () => void;
  onOpen: Picked;
}

export function Tools({ study, names, onPlayOn, onSetUp, onOpen }: Props) {
  const { opened } = study;
  const reviewable = opened?.moves.length && !opened.message ? opened.pdn : null;

  async function download() {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(await asPdn(study));
    link.download = `${opened ? names.join(" - ") : t("study.analysis")}.pdn`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }

  return (
    <>
      {opened && (
        <div class="heading">
          <h2>{names.join(" – ")}</h2>
          <p class="soft small">{[...opened.about, opened.result].filter(Boolean).join(" · ")}</p>
        </div>
      )}
      <div class="row tools">
        {onPlayOn && (
          <Button kind="primary" icon="play" onClick={onPlayOn}>
            {t("study.play_on")}
          </Button>
        )}
        <Button icon="edit" onClick={onSetUp}>
          {t("study.set_up")}
        </Button>
        <OpenFile onPick={onOpen} />
        <Button icon="download" onClick={download}>
          {t("study.download_pdn")}
        </Button>
        {reviewable && (
          <Button icon="chart" onClick={() => askOfFile(new Blob([reviewable])).then(navigate)}>
            {t("study.review_game")}
          </Button>
        )}
      </div>
    </>
  );
}
