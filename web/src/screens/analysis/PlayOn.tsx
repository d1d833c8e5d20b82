/** Playing on from a position against the computer. */
import { useState } from "preact/hooks";
import type { NewTable } from "../../api/types";
import { Button } from "../../design/Button";
import { Dialog } from "../../design/Dialog";
import { Switch } from "../../design/fields";
import { myName } from "../../device/me";
import { navigate } from "../../device/router";
import { layTable } from "../../device/tables";
import { t } from "../../words";
import { LevelChoice } from "../lobby/LevelChoice";
import { USUAL_LEVEL } from "../lobby/plan";

interface Props {
  table: Omit<NewTable, "seats">;
  /** The seat to move. */
  turn: number;
  onClose: () => void;
}

export function PlayOn({ table, turn, onClose }: Props) {
  const [level, setLevel] = useState(USUAL_LEVEL);
  const [first, setFirst] = useState(true);
  function start() {
    const mine = first ? turn : 1 - turn;
    const me = { name: myName.value || t("core.player", { number: mine + 1 }) };
    const seats = [0, 1].map((seat) => (seat === mine ? me : { bot: level }));
    return layTable({ ...table, seats }).then(navigate);
  }
  const footer = (
    <Button kind="primary" icon="play" onClick={start}>
      {t("study.play")}
    </Button>
  );
  return (
    <Dialog title={t("study.play_on")} onClose={onClose} footer={footer}>
      <div class="stack">
        <LevelChoice game={table.game} label={t("study.level")} level={level} onChange={setLevel} />
        <Switch label={t("study.i_move")} value={first} onChange={setFirst} />
      </div>
    </Dialog>
  );
}
