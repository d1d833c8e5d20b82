import { allowNotifications, canNotify } from "../device/notify";
import { CHOICES, changeSettings, type Settings, settings } from "../device/settings";
import { canVibrate } from "../device/vibration";
import { chosenLanguage, t } from "../words";
import { hasVoice, setSpeech } from "../words/speech";
import { Dialog } from "./Dialog";
import { Segments, Switch } from "./fields";
import { toast } from "./Toasts";

/** Each in its own language, for someone who cannot read the one on show. */
const LANGUAGE_NAMES = [
  ["ca", "Català"],
  ["es", "Español"],
  ["en", "English"],
] as const;
const SPEEDS = ["slow", "normal", "fast", "instant"] as const;

function bound<Name extends keyof Settings>(name: Name) {
  return {
    value: settings.value[name],
    onChange: (value: Settings[Name]) => changeSettings({ [name]: value }),
  };
}

async function askToNotify(wanted: boolean): Promise<void> {
  const notify = wanted && (await allowNotifications().catch(() => false));
  if (wanted && !notify) toast(t("page.settings.notify_refused"), "alert");
  changeSettings({ notify });
}

export function SettingsDialog({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title={t("page.settings.title")} onClose={onClose}>
      <div class="stack">
        <Segments
          label={t("page.settings.language")}
          options={LANGUAGE_NAMES}
          {...bound("language")}
          value={chosenLanguage()}
        />
        <Segments
          label={t("page.settings.theme")}
          options={CHOICES.theme.map((theme) => [theme, t(`page.settings.theme.${theme}`)])}
          {...bound("theme")}
        />
        <Segments
          label={t("page.settings.speed")}
          options={SPEEDS.map((speed) => [speed, t(`page.settings.speed.${speed}`)])}
          {...bound("speed")}
        />
        <div>
          <Switch label={t("page.settings.large_text")} {...bound("largeText")} />
          <Switch label={t("page.settings.bold_look")} {...bound("boldLook")} />
          {hasVoice() ? (
            <Switch label={t("page.settings.speech")} {...bound("speech")} onChange={setSpeech} />
          ) : (
            <p class="soft small">{t("page.settings.no_voice")}</p>
          )}
        </div>
        <div>
          <Switch label={t("page.settings.sound")} {...bound("sound")} />
          {canVibrate && <Switch label={t("page.settings.vibrate")} {...bound("vibrate")} />}
          <Switch label={t("page.settings.celebrations")} {...bound("celebrations")} />
          <Switch label={t("page.settings.reactions")} {...bound("reactions")} />
          <Switch label={t("page.settings.play_forced")} {...bound("playForced")} />
          <Switch label={t("page.settings.reduced_motion")} {...bound("reducedMotion")} />
          {canNotify && (
            <Switch label={t("page.settings.notify")} {...bound("notify")} onChange={askToNotify} />
          )}
        </div>
      </div>
    </Dialog>
  );
}
