import * as z from 'zod';
import { blueskyChannel, blueskySettings } from './bluesky.ts';
import { buttondownChannel, buttondownSettings } from './buttondown.ts';
import type { Channel } from './channel.ts';
import { commandChannel, commandSettings } from './command.ts';
import { devtoChannel, devtoSettings } from './devto.ts';
import { discordChannel, discordSettings } from './discord.ts';
import { folderChannel, folderSettings } from './folder.ts';
import { ghostChannel, ghostSettings } from './ghost.ts';
import { gitChannel, gitSettings } from './git.ts';
import { linkedinChannel, linkedinSettings } from './linkedin.ts';
import { mastodonChannel, mastodonSettings } from './mastodon.ts';
import type { ConnectedContext } from './oauth/oauth.ts';
import { type PatchSettings, patchChannel } from './patches.ts';
import { qiitaChannel, qiitaSettings } from './qiita.ts';
import { tabnewsChannel, tabnewsSettings } from './tabnews.ts';
import { telegramChannel, telegramSettings } from './telegram.ts';
import { webhookChannel, webhookSettings } from './webhook.ts';
import { wordpressChannel, wordpressSettings } from './wordpress.ts';
import { xChannel, xSettings } from './x.ts';
import { zennChannel, zennSettings } from './zenn.ts';

const TYPES = {
  folder: { settings: folderSettings, open: folderChannel },
  webhook: { settings: webhookSettings, open: webhookChannel },
  command: { settings: commandSettings, open: commandChannel },
  git: { settings: gitSettings, open: gitChannel },
  zenn: { settings: zennSettings, open: zennChannel },
  devto: { settings: devtoSettings, open: devtoChannel },
  qiita: { settings: qiitaSettings, open: qiitaChannel },
  tabnews: { settings: tabnewsSettings, open: tabnewsChannel },
  wordpress: { settings: wordpressSettings, open: wordpressChannel },
  ghost: { settings: ghostSettings, open: ghostChannel },
  buttondown: { settings: buttondownSettings, open: buttondownChannel },
  bluesky: { settings: blueskySettings, open: blueskyChannel },
  mastodon: { settings: mastodonSettings, open: mastodonChannel },
  telegram: { settings: telegramSettings, open: telegramChannel },
  discord: { settings: discordSettings, open: discordChannel },
  x: { settings: xSettings, open: xChannel },
  linkedin: { settings: linkedinSettings, open: linkedinChannel },
};

// zod's type for a union needs a first member that is known to exist.
const { folder, ...others } = TYPES;

export const ChannelSettings = z.discriminatedUnion('type', [
  folder.settings,
  ...Object.values(others).map(({ settings }) => settings),
]);
export type ChannelSettings = z.output<typeof ChannelSettings>;

/** Touches neither the disk nor the network. */
export function openChannel(settings: ChannelSettings | PatchSettings, context: ConnectedContext): Channel {
  if (settings.type === 'repository') return patchChannel(settings, context);
  return openAs(settings.type, settings, context);
}

type SettingsOf = { [Type in keyof typeof TYPES]: z.output<(typeof TYPES)[Type]['settings']> };
type Openers = {
  [Type in keyof SettingsOf]: { open: (settings: SettingsOf[Type], context: ConnectedContext) => Channel };
};

/** Being generic is what lets the compiler see that the settings and the opener are of one type. */
function openAs<Type extends keyof SettingsOf>(type: Type, settings: SettingsOf[Type], context: ConnectedContext) {
  const openers: Openers = TYPES;
  return openers[type].open(settings, context);
}
