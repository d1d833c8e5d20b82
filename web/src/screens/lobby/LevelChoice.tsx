import { ComputerFace } from "../../design/ComputerFace";
import { Select } from "../../design/fields";
import { computerWithLevel, t } from "../../words";
import { LEVELS } from "./plan";
import "./level-choice.css";

interface Props {
  game: string;
  label: string;
  level: number;
  onChange: (level: number) => void;
}

/** Which computer to play: its face, its name and level, and how it plays. */
export function LevelChoice({ game, label, level, onChange }: Props) {
  const options = LEVELS.map((each) => [each, computerWithLevel(each)] as const);
  return (
    <div class="level-choice">
      <Select bare label={label} value={level} options={options} onChange={onChange} />
      <ComputerFace level={level} />
      <p class="soft small">{t(`${game}.level.${level}`)}</p>
    </div>
  );
}
