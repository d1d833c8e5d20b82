/** The dialogs of a table. */
import { useState } from "preact/hooks";
import { request } from "../../api/client";
import { Confirm, Dialog } from "../../design/Dialog";
import { SettingsDialog } from "../../design/SettingsDialog";
import { Share } from "../../design/Share";
import { Failure, Waiting } from "../../design/States";
import { useLoad } from "../../design/useLoad";
import { navigate } from "../../device/router";
import { eraseNotes } from "../../device/tables";
import { t } from "../../words";
import { Chat } from "./Chat";
import { type Panel, speakingSeat, type TableContext } from "./context";
import { DicePanel } from "./dice/DicePanel";
import { Log } from "./Log";
import { Menu } from "./Menu";
import { Players } from "./Players";
import { SeatsToAskFor } from "./SeatNotices";

interface Props {
  table: TableContext;
  panel: Panel | null;
  /** How many events the board has shown. */
  told: number;
  onTurnBoard?: () => void;
}

export function Panels({ table, panel, told, onTurnBoard }: Props) {
  const { view, feed } = table;
  const onClose = () => table.open(null);

  async function deleteTable() {
    await request("DELETE", feed.path);
    eraseNotes(view.id);
    navigate("/", { replace: true });
  }

  switch (panel) {
    case null:
      return null;
    case "settings":
      return <SettingsDialog onClose={onClose} />;
    case "resign":
      return <Resign table={table} />;
    case "delete":
      return (
        <Confirm
          title={t("seat.delete")}
          text={t("seat.delete.text")}
          action={t("seat.delete.confirm")}
          onConfirm={deleteTable}
          onClose={onClose}
        />
      );
  }
  const [title, content] = {
    menu: [t("seat.menu"), <Menu key={panel} table={table} onTurnBoard={onTurnBoard} />] as const,
    rules: [t("seat.rules"), <Rules key={panel} table={table} />] as const,
    players: [t("seat.players"), <Players key={panel} table={table} />] as const,
    log: [t("seat.log"), <Log key={panel} table={table} told={told} />] as const,
    chat: [t("seat.chat"), <Chat key={panel} table={table} />] as const,
    dice: [t("seat.dice"), <DicePanel key={panel} table={table} told={told} />] as const,
    return: [t("seat.return"), <SeatsToAskFor key={panel} table={table} />] as const,
    invite: [t("seat.invite.watchers"), <Share key={panel} path={`/t/${view.id}`} />] as const,
  }[panel];
  return (
    <Dialog key={panel} title={title} wide={panel === "rules"} onClose={onClose}>
      {content}
    </Dialog>
  );
}

function Resign({ table }: { table: TableContext }) {
  // On a shared screen the turn may pass while the question is open.
  const [seat] = useState(speakingSeat(table.view));
  const hasPartner = table.view.teams.some((team) => team.length > 1);
  return seat === undefined ? null : (
    <Confirm
      title={t("seat.resign.title", { player: table.names[seat] ?? "" })}
      text={t(hasPartner ? "seat.resign.team" : "seat.resign.text")}
      action={t("seat.resign")}
      onConfirm={() => table.ask({ action: "resign", seat })}
      onClose={() => table.open(null)}
    />
  );
}

function Rules({ table: { view } }: { table: TableContext }) {
  const { value, error } = useLoad(() => import("../learn/RulesPanel"), []);
  if (value) return <value.RulesPanel game={view.game} rules={view.rules} />;
  return error ? <Failure error={error} retry={() => location.reload()} /> : <Waiting />;
}
