/** Commenting on the move that is on the board, and changing its place in the tree. */
import { Button } from "../../design/Button";
import { Dialog } from "../../design/Dialog";
import { Field } from "../../design/fields";
import type { GameUi } from "../../games/game";
import { t } from "../../words";
import type { KeptGame } from "./keeping";
import type { Study } from "./study";
import { lineThrough, promoted, type Tree, withComment, without } from "./tree";

interface Props {
  game: KeptGame;
  ui: GameUi;
  /** Given what is left, so that it can be undone. */
  onDelete: (study: Study, at: number) => void;
  onClose: () => void;
}

export function MoveDialog({ game, ui, onDelete, onClose }: Props) {
  const [study, at] = [game.study.value, game.at.value];
  const tree = study.nodes;
  const move = tree[at]?.move;
  const finish = (apply: Props["onDelete"], [nodes, to]: [Tree, number]) => {
    apply({ ...study, nodes }, to);
    onClose();
  };
  const promote = () => finish((next, to) => game.change(next, to), promoted(tree, at));
  const footer = (
    <Button kind="primary" icon="check" onClick={onClose}>
      {t("study.done")}
    </Button>
  );
  return (
    <Dialog
      title={move ? ui.describe(move) : t("study.start_position")}
      onClose={onClose}
      footer={footer}
    >
      <div class="stack move-dialog">
        <Field label={t("study.comment")}>
          <textarea
            rows={4}
            value={tree[at]?.comment ?? ""}
            onInput={({ currentTarget }) =>
              game.change({ ...study, nodes: withComment(tree, at, currentTarget.value) })
            }
          />
        </Field>
        {!lineThrough(tree, 0).includes(at) && (
          <Button onClick={promote}>{t("study.promote")}</Button>
        )}
        {move && (
          <Button kind="danger" icon="trash" onClick={() => finish(onDelete, without(tree, at))}>
            {t("study.delete_from")}
          </Button>
        )}
      </div>
    </Dialog>
  );
}
