import { Button } from "../../design/Button";
import { Icon } from "../../design/Icon";
import { t } from "../../words";
import { Die } from "../Die";
import type { Choosing } from "./choosing";
import { isHome, onRing, type Perspective } from "./geometry";
import type { Option } from "./options";
import { describe, placeName } from "./position";

interface Props {
  view: Perspective;
  choosing: Choosing;
  suggestion?: string | null;
}

/** A button for each move. With both dice to play there is one for each piece, and then its own. */
export function Choices(props: Props) {
  const { origins, pieceFirst, picked, marked, pick } = props.choosing;
  if (pieceFirst && !picked) {
    return (
      <div class="choices">
        {origins.map((place, index) => (
          <button
            key={place}
            type="button"
            class="choice"
            data-piece={place}
            data-next={index === 0 || undefined}
            onClick={() => pick(place)}
          >
            <span class="visually-hidden">
              {t("board.parxis.pick", { place: placeName(place) })}
            </span>
            <span aria-hidden="true">
              <End place={place} />
            </span>
            <small aria-hidden="true">{t("board.parxis.pick_this")}</small>
          </button>
        ))}
      </div>
    );
  }
  return (
    <div class="choices">
      {pieceFirst && origins.length > 1 && (
        <Button
          class="unpick"
          icon="back"
          label={t("board.parxis.unpick")}
          onClick={() => pick(null)}
        />
      )}
      {marked.map((option, index) => (
        <Choice key={option.id} {...props} option={option} first={index === 0} />
      ))}
    </div>
  );
}

function Choice(props: Props & { option: Option; first: boolean }) {
  const { option, view, suggestion } = props;
  const { previewed, preview, play, pieceFirst } = props.choosing;
  const { id } = option;
  return (
    <button
      type="button"
      class={`choice ${id === previewed ? "previewed" : ""} ${id === suggestion ? "suggested" : ""}`}
      data-move={id}
      data-next={props.first || undefined}
      onClick={() => play(option)}
      onPointerEnter={({ pointerType }) => pointerType === "mouse" && preview(id)}
      onPointerLeave={() => preview(undefined)}
      onFocus={({ currentTarget }) => currentTarget.matches(":focus-visible") && preview(id)}
      onBlur={() => preview(undefined)}
    >
      <span class="visually-hidden">{describe(id)}</span>
      <span aria-hidden="true">
        <End place={option.from} />
        <Icon name="next" />
        <End place={option.to} />
      </span>
      <small class={option.captures ? "captures" : ""}>
        {pieceFirst && option.dice.map((face, index) => <Die key={index} face={face} />)}
        {remark(option, view)}
      </small>
    </button>
  );
}

/** In few enough letters for four moves to fit across a phone. */
function End({ place }: { place: string }) {
  if (isHome(place)) return <Icon name={place === "nest" ? "home" : "flag"} />;
  if (onRing(place)) return <b class={place.length > 2 ? "long" : undefined}>{place}</b>;
  return (
    <b>
      <i>{t("board.parxis.corridor_short")}</i>
      {place.slice(1)}
    </b>
  );
}

function remark({ captures, from, to }: Option, view: Perspective): string {
  if (captures) return t("board.parxis.captures");
  if (from === "nest") return t("board.parxis.enters");
  if (to === "goal") return t("board.parxis.arrives");
  return view.isSafe(to) ? t("board.parxis.safe") : "";
}
