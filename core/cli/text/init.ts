import type { Initialised } from '../../operator/setup/init/init.ts';
import type { Survey } from '../../operator/setup/init/site/survey.ts';
import { strategyFile } from '../../workspace/domain-folders.ts';
import type { Result } from '../command.ts';
import { paint } from './style.ts';
import { table } from './table.ts';

export function initResult(made: Initialised): Result {
  const { workspace, domain, created, extended, topics, site } = made;
  const text = [
    `Made the domain ${paint('bold', domain)} in ${workspace}`,
    ...created.map((path) => `  ${paint('green', 'created')}   ${path}`),
    ...extended.map((path) => `  ${paint('yellow', 'extended')}  ${path}`),
    ...(site ? siteLines(site) : []),
    ...(topics.length > 0 ? ['\nA model drafted the strategy, so read it first. The backlog begins with:'] : []),
    ...topics.map((topic) => `  ${topic}`),
    `\nNext${workspace === process.cwd() ? '' : ', in that folder'}:`,
    table(
      undefined,
      nextSteps(made).map(([step, why]) => [`  ${step}`, paint('dim', why)]),
    ),
  ];
  return { json: made, text: text.join('\n') };
}

function siteLines({ generator, channels, posts, unknown }: Survey): string[] {
  const rows = channels.map(({ name, path, url }) => [`  ${name}`, `${posts[name]} found`, path, url ?? 'no address']);
  const doubts =
    unknown.length > 0 ? [paint('yellow', '\nWhat it could not tell:'), ...unknown.map((it) => `  ${it}`)] : [];
  return [`\nThe site is built by ${generator}. Its posts, by language:`, table(undefined, rows), ...doubts];
}

function nextSteps({ domain, template, unset, site }: Initialised): [step: string, why: string][] {
  const edit = `edit ${strategyFile(domain)}`;
  const doctor = `harness-ops doctor ${domain}`;
  const preview: [string, string] = [`harness-ops run ${domain} --dry-run`, 'see what the model would write'];
  if (site) {
    return [
      [edit, 'check the channels, and say who you write for, and from what'],
      ...unset.map((name): [string, string] => ['edit .env', `set ${name}`]),
      [doctor, 'try the log-in, the sources and the site'],
      [`harness-ops run ${domain}`, 'write a draft, which waits for your approval'],
    ];
  }
  if (unset.length > 0) {
    return [
      [
        edit,
        template === 'build'
          ? 'name your setup and your checks'
          : 'put in your own addresses, and remove the channels that you lack',
      ],
      ['edit .env', `set ${unset.join(', ')}`],
      [doctor, 'try the log-in, the sources and the channels'],
      preview,
    ];
  }
  if (template === 'build')
    return [[edit, 'name your setup and your checks'], [doctor, 'try the sandbox and the repository'], preview];
  return [
    [`harness-ops run ${domain} --offline`, 'write a first post, with no model and at no cost'],
    [edit, 'say who you write for, and from what'],
    [doctor, 'try the log-in, the sources and the channels'],
    preview,
  ];
}
