import { useState } from "preact/hooks";
import { request } from "../../api/client";
import type { Face, Seat } from "../../api/types";
import { Button } from "../../design/Button";
import { ComputerFace } from "../../design/ComputerFace";
import { Dialog } from "../../design/Dialog";
import { FacePicker } from "../../design/FacePicker";
import { PersonFace } from "../../design/PersonFace";
import { t } from "../../words";
import type { TableContext } from "./context";

export const hasFace = ({ bot, face }: Seat) => Boolean(bot ?? face);

/** A robot's face, or the one that a person has chosen, or nothing. */
export function SeatFace({ seat: { bot, face } }: { seat: Seat }) {
  return bot ? <ComputerFace level={bot} /> : face && <PersonFace face={face} />;
}

/** The face of a seat that this device holds, as a button that changes it. */
export function FaceButton({
  table: { view, feed, names },
  number,
}: {
  table: TableContext;
  number: number;
}) {
  const [choosing, setChoosing] = useState(false);
  const face = view.seats[number]?.face ?? null;
  const title = t("seat.choose_face", { player: names[number] ?? "" });
  async function choose(chosen: Face | null) {
    await request("PUT", `${feed.path}/seats/${number}/face`, { face: chosen });
    setChoosing(false);
  }
  return (
    <>
      <Button
        class={face ? "face-button" : "face-button unchosen"}
        label={title}
        onClick={() => setChoosing(true)}
      >
        <PersonFace face={face ?? "bob"} />
      </Button>
      {choosing && (
        <Dialog title={title} onClose={() => setChoosing(false)}>
          <FacePicker value={face} onChange={choose} />
        </Dialog>
      )}
    </>
  );
}
