import { IS_POCKET } from "../../api/edition";
import { Button, LinkButton } from "../../design/Button";
import type { IconName } from "../../design/Icon";
import { changeSettings, settings } from "../../device/settings";
import { t } from "../../words";
import { type Panel, speakingSeat, type TableContext } from "./context";
import { RecordLink } from "./RecordLink";

export function Menu({ table, onTurnBoard }: { table: TableContext; onTurnBoard?: () => void }) {
  const { view, info, feed } = table;
  const seat = view.status === "playing" ? speakingSeat(view) : undefined;
  const { sound } = settings.value;
  const opens = (panel: Panel, icon: IconName, text: string) => (
    <Button icon={icon} onClick={() => table.open(panel)}>
      {text}
    </Button>
  );
  const does = (action: (() => unknown) | undefined, icon: IconName, text: string) => (
    <Button
      icon={icon}
      onClick={() => {
        table.open(null);
        action?.();
      }}
    >
      {text}
    </Button>
  );
  return (
    <div class="menu">
      {opens("rules", "book", t("seat.rules"))}
      {opens("log", "list", t("seat.log"))}
      {opens("players", "people", t("seat.players"))}
      {view.status === "playing" &&
        view.you.seats.length === 0 &&
        opens("return", "person", t("seat.return"))}
      {!IS_POCKET && opens("invite", "eye", t("seat.invite.watchers"))}
      {!IS_POCKET && info.has_dice && opens("dice", "shield", t("seat.dice"))}
      {info.can_turn_board && does(onTurnBoard, "flip", t("seat.turn_board"))}
      <Button icon={sound ? "mute" : "sound"} onClick={() => changeSettings({ sound: !sound })}>
        {t(sound ? "seat.mute" : "seat.unmute")}
      </Button>
      {opens("settings", "settings", t("page.settings.title"))}
      <RecordLink table={table} />
      {info.offers.includes("pdn") && (
        <LinkButton
          icon="download"
          href={`${feed.path}/pdn`}
          download={`${view.game}-${view.id}.pdn`}
        >
          {t("seat.download.pdn")}
        </LinkButton>
      )}
      {seat !== undefined &&
        info.can_agree_draw &&
        does(() => table.ask({ action: "offer_draw", seat }), "draw", t("seat.offer_draw"))}
      {seat !== undefined && opens("resign", "flag", t("seat.resign"))}
      {view.you.host && opens("delete", "trash", t("seat.delete"))}
    </div>
  );
}
