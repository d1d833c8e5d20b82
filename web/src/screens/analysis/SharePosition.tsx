/** Handing a position to others: as a link, as a picture, or as a problem to solve. */

import { useState } from "preact/hooks";
import { IS_POCKET } from "../../api/edition";
import { LONGEST } from "../../api/limits";
import type { Frame } from "../../api/types";
import { Button } from "../../design/Button";
import { Dialog } from "../../design/Dialog";
import { Field, Segments, Select } from "../../design/fields";
import { Share } from "../../design/Share";
import { saveFile } from "../../device/saveFile";
import { t } from "../../words";
import { hidden, type Linked, positionHash } from "../study/links";
import type { Studied } from "../study/studied";
import { Spelled } from "./Spelled";

const WAYS = ["link", "picture", "problem"] as const;
/** A line with more of the solver's moves is likelier the rest of a game than a solution. */
const USUAL_MOVES = 8;

interface Props extends Studied {
  here: Linked;
  frame: Frame;
  facing: number;
  /** The moves that follow on the board, and else those that the engine has found. */
  line: string[];
  found: string[];
  onClose: () => void;
}

export function SharePosition(props: Props) {
  const { info, here, facing, onClose } = props;
  const [way, setWay] = useState<(typeof WAYS)[number]>("link");
  return (
    <Dialog title={t("study.share_position")} onClose={onClose}>
      <div class="stack">
        <Segments
          label={t("study.share_as")}
          value={way}
          options={WAYS.map((each) => [each, t(`study.share_as.${each}`)])}
          onChange={setWay}
        />
        {way === "link" && (
          <Link path={`/analysis${positionHash(info, here, facing ? { facing: "1" } : {})}`} />
        )}
        {way === "picture" && <Picture {...props} />}
        {way === "problem" && <Problem {...props} />}
      </div>
    </Dialog>
  );
}

/** The pocket edition is one page on its host, which opens these links for anyone. */
function Link({ path }: { path: string }) {
  if (!IS_POCKET) return <Share path={path} />;
  return <Share origin={new URL(".", document.URL).href} path={`/?${path}`} />;
}

function Picture({ setUp, frame, facing }: Props) {
  const [caption, setCaption] = useState(setUp.sides(frame.board)[frame.turn]?.toMove ?? "");
  const [canvas, setCanvas] = useState<HTMLCanvasElement | null>(null);
  if (canvas) setUp.drawPicture(canvas, frame.board, facing, caption);
  const download = () => canvas?.toBlob((png) => png && saveFile(png, `${t("study.diagram")}.png`));
  return (
    <>
      <canvas class="diagram" ref={setCanvas} role="img" aria-label={t("study.diagram")} />
      <Field label={t("study.caption")}>
        <input
          value={caption}
          maxLength={LONGEST.title}
          onInput={({ currentTarget }) => setCaption(currentTarget.value)}
        />
      </Field>
      <Button kind="primary" icon="download" onClick={download}>
        {t("study.download_picture")}
      </Button>
    </>
  );
}

function Problem({ info, ui, setUp, here, line, found }: Props) {
  const moves = line.length > 0 ? line : found;
  const endsTurn = [...moves.keys()].filter((index) => !setUp.keepsTurn(moves[index] ?? ""));
  // A solution ends with one of the solver's moves.
  const lengths = endsTurn.filter((_, turn) => turn % 2 === 0).map((index) => index + 1);
  const [chosen, setLength] = useState<number>();
  const [task, setTask] = useState("");
  const length = chosen ?? (lengths.length > USUAL_MOVES ? lengths[0] : lengths.at(-1));
  if (!length) return <p class="notice">{t("study.problem.no_solution")}</p>;
  const solution = moves.slice(0, length);
  const more = { solution: hidden(solution), ...(task.trim() && { task: task.trim() }) };
  return (
    <>
      <Field label={t("study.problem.task")}>
        <input
          maxLength={LONGEST.note}
          placeholder={t("study.problem.find")}
          onInput={({ currentTarget }) => setTask(currentTarget.value)}
        />
      </Field>
      {lengths.length > 1 && (
        <Select
          label={t("study.problem.length")}
          value={length}
          options={lengths.map((each, index) => [each, `${index + 1}`])}
          onChange={setLength}
        />
      )}
      <p class="small long-line">
        <b>{t("study.problem.solution")}</b>
        <Spelled moves={solution} ui={ui} />
      </p>
      <Link path={`/problem${positionHash(info, here, more)}`} />
    </>
  );
}
