import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { draftContent } from '../../core/content/draft.ts';
import { fromDraftFile } from '../../core/content/draft-file.ts';
import { collected, labelled } from '../../core/content/evidence.ts';
import { privateMark, withoutHidden } from '../../core/content/hidden.ts';
import { checkText } from '../../core/gate/check.ts';
import { source } from '../sources/reading.ts';
import { temporaryFolder } from '../support/folders.ts';
import { serve } from '../support/server.ts';

const RANDOM = 'a1B2c3D4e5F6';
const KEY = `ghp_${RANDOM.repeat(3)}`;
const PEM = `-----BEGIN PRIVATE${' '}KEY-----\n${`${RANDOM.repeat(5)}\n`.repeat(50)}-----END PRIVATE KEY-----`;

async function collect(settings: object, root = '.') {
  const { items, passedOver } = await source(settings, { root }).read();
  return {
    evidence: labelled(items.map((item) => collected(item, { source: 's', kind: 'item', own: true }))),
    passedOver,
  };
}

describe('comments and hidden elements', () => {
  test.each([
    ['A <!-- no --> b %%no%% c', 'A  b  c'],
    ['A\n\n%%\n# no\n\n```\nno\n```\n%%\n\nb', 'A\n\n\nb'],
    ['A <!-- no\n\nno --> b', 'A  b'],
    ['- a\n%% no %%\n- b\n\t- c %% no `x` %%', '- a\n- b\n\t- c'],
    ['It fell 40%%no%%.', 'It fell 40.'],
    ['A {/* no */} b {% comment %} no {% endcomment %}\n\n[//]: # (no)', 'A  b'],
    ['A\n\n%% no, and never closed\n\nno', 'A'],
    ['A\n\n<!-- no, and never closed\n\nno', 'A'],
    ['A ` tick\n\n<!-- no --> and ` another', 'A ` tick\n\n and ` another'],
    ['A\n<div hidden>\n<div>no</div>\n\nno\n</div>\nb', 'A\nb'],
    ['A <SPAN title="a > b" style="color: red; DISPLAY : none">no</span> b', 'A  b'],
    ["A <p style='visibility:hidden'>no</p><i style=font-size:0px>no</i> b", 'A  b'],
    ['A <div style={{ display: \'none\' }}>no</div><b class="x d-none">no</b> b', 'A  b'],
    ['A <input type="hidden" value="no"> b', 'A  b'],
    ['A <div hidden>no `</div>` no</div> b', 'A  b'],
    ['Use <div hidden> so. <div hidden>no</div>', 'Use <div hidden> so.'],
    ['A\n\n<div hidden>\nno, and never closed', 'A'],
  ])('are taken out of %j', (text, visible) => expect(withoutHidden(text)).toBe(visible));

  test.each([
    'Write `<!-- more -->` or `%% note %%`.',
    '```mermaid\n%% one\n%% two\n```\n\n    <!-- indented code -->',
    'From 50%% to 70%% done, and a lone <!-- too.',
    'Write `<div hidden>x</div>`.\n\n```html\n<p hidden>x</p>\n```',
    '<the hidden file> is copied.',
    'Fixed by adding <input type="hidden" name="csrf"> to the form.',
    '{{< highlight html >}}\n<div hidden>x</div>\n{{< /highlight >}}\n\n{% highlight html %}\n<p hidden>\n{% endhighlight %}',
    '<p title="a hidden cost" aria-hidden="true" style="opacity: 0.5; overflow: hidden" class="hidden md:block">x</p>',
  ])('are not seen in %j', (text) => expect(withoutHidden(text)).toBe(text));

  test("do not reach an article's title or body, and one that would swallow its end is refused", () => {
    const file = '%% no %%\n# Queues <!-- no -->\n\nText. %%no%%\n';
    expect(fromDraftFile(file, 'a.md')).toMatchObject({ title: 'Queues', body: '\nText. \n' });
    expect(() => fromDraftFile('# Queues\n\nText.\n\n%% ask\n\nMore.', 'a.md')).toThrow('"%% ask" is never closed');
  });
});

test('a private file is passed over and listed, unless it is named outright; a key file always is', async () => {
  const root = temporaryFolder({
    'n/a.md': '---\nprivate: true # for now\n---\nno',
    'n/b.md': '---\r\nPublish: "false"\r\n---\r\nno',
    'n/c.md': '+++\ndraft = true\n+++\nno',
    'n/d.md': '---\ntags: [work, private]\n---\nno',
    'n/e.md': '---\ndraft: false\n# no\n---\n<!--\n# no\n-->\n# Yes\n\nText %%no%%',
    'n/server.pem': 'no',
    'n/tls.key': PEM,
  });
  const { evidence, passedOver } = await collect({ type: 'files', path: 'n' }, root);
  expect(evidence).toMatchObject([{ title: 'Yes', text: '# Yes\n\nText\n\ndraft: false' }]);
  expect(passedOver).toHaveLength(6);
  expect(passedOver).toContain('n/a.md was passed over: it is marked "private: true".');
  const named = await collect({ type: 'files', path: ['n/c.md', 'n/tls.key'] }, root);
  expect(named.evidence.map(({ key }) => key)).toEqual(['n/c.md']);
});

test("a key or a comment in a note, a commit or a command's output is no evidence, wherever the text is divided", async () => {
  const root = temporaryFolder({
    'a.md': `# Rotated ${KEY}\n\nIt was ${KEY}. <!-- ${RANDOM} -->`,
    'log.txt': `A line of the log.\n${PEM}\n`.repeat(30),
  });
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=A', '-c', 'user.email=a@example.com', ...args], { cwd: root });
  git('init', '-q');
  git('commit', '-q', '--allow-empty', '-m', `Revoke ${KEY}\n\n<!-- ${RANDOM} -->`);
  for (const settings of [
    { type: 'files', path: '*' },
    { type: 'git', path: '.' },
    { type: 'command', command: 'cat a.md' },
  ]) {
    const text = JSON.stringify((await collect(settings, root)).evidence);
    expect(text).toContain('[secret removed]');
    expect(text).not.toContain(RANDOM);
  }
});

describe('an address', () => {
  test.each([`/s/${RANDOM}/log`, '/s/opensesame/log', '/log?share=opensesame', `/${RANDOM}/log`, `/log?u=${RANDOM}`])(
    'of a page at %s is left out, with the links that repeat its secret',
    async (path) => {
      const server = await serve((_, response) => response.end(`<html><p>Fixed. <a href="#more">More</a></p></html>`));
      const { evidence } = await collect({ type: 'page', url: server.url + path });
      expect(evidence).toMatchObject([{ url: undefined, text: expect.stringContaining('Fixed.') }]);
      expect(JSON.stringify(evidence)).not.toMatch(/a1B2|opensesame/);
    },
  );

  test("of an entry is left out if it repeats the feed's secret, under any name", async () => {
    const links = [`1?token=${RANDOM}`, `2?u=${RANDOM}`, `${RANDOM}/3`, '4?page=2'];
    const entries = links.map((link) => `<item><title>T</title><link>https://example.com/${link}</link></item>`);
    const server = await serve((_, response) => response.end(`<rss><channel>${entries.join('')}</channel></rss>`));
    const { evidence } = await collect({ type: 'feed', url: `${server.url}/feed?token=${RANDOM}` });
    expect(evidence.map(({ url }) => url)).toEqual([undefined, undefined, undefined, 'https://example.com/4?page=2']);
    expect(JSON.stringify(evidence)).not.toContain(RANDOM);
  });

  test('is cited only if a reader can follow it and gains nothing by it', () => {
    const hosts = '10.0.0.7 127.0.0.1:8080 [fd00::1] wiki wiki.corp nas.local a:b@example.com'.split(' ');
    const open = 'https://example.com/a-post-1a2b3c4d5e6f';
    const urls = [...hosts.map((host) => `http://${host}/a`), 'https://example.com/?token=[secret%20removed]', open];
    const evidence = labelled(
      urls.map((url) => ({ key: url, url, text: '', identity: url, source: 's', kind: 'item', own: false })),
    );
    const { citations } = draftContent({ title: 'T', body: `Text. [E1-E${urls.length}]` }, 'en', evidence);
    expect(Object.values(citations).flatMap(({ url }) => url ?? [])).toEqual([open]);
  });
});

test.each([
  ['The staging password is hunter2x. Type hunter2x twice.', 'hunter2x', 'Run `mysql -phunter2x` there.'],
  ['The staging password is swordfish.', 'swordfish', 'The password is swordfish.'],
  ['I changed the root password to Tr0ub4dor77 today.', 'Tr0ub4dor77', 'Use Tr0ub4dor77.'],
  ['The password for the staging database (eu) is Stag1ngEu9.', 'Stag1ngEu9', 'Use Stag1ngEu9.'],
  ['Wifi pw: Guest2024x', 'Guest2024x', 'Use Guest2024x.'],
  ['DB_PASS=hunter2x', 'hunter2x', 'Use hunter2x.'],
  ['curl -u admin:Adm1nPw55 https://example.com', 'Adm1nPw55', 'Use Adm1nPw55.'],
  ['A senha de staging é batata123.', 'batata123', 'Use batata123.'],
  ['パスワードは「open sesame 7」です。', 'open sesame 7', 'Say open sesame 7 at the door.'],
  ['| Host | Admin password |\n|---|:---:|\n| nas | `hunter2x` |', 'hunter2x', 'Use hunter2x.'],
  ['Host | Password | Note\nnas |  | none\nap | open sesame | old', 'open sesame', 'The password is "open sesame".'],
  ['| Key | Value |\n|---|---|\n| **Password** | hunter2x |', 'hunter2x', 'Use hunter2x.'],
  ['note,user,password\n"a, b",mika,hunter2x\r\n', 'hunter2x', 'Use hunter2x.'],
  [
    '<table><tr><th>Host<th><b>Admin</b> password<tr><td>nas<td><code>hunter2x</code></table>',
    'hunter2x',
    'Use hunter2x.',
  ],
  [
    '<TABLE>\n<TR>\n  <TD>Port</TD>\n  <TD>5432</TD>\n</TR>\n<TR>\n  <TH>Password</TH>\n  <TD class="x">\n<p>hunter2x&nbsp;</p></TD>\n</TR>',
    'hunter2x',
    'Use hunter2x.',
  ],
  [
    '<table><tr><th colspan="2">Host<th><b>Password</b>&#160;<tr><td>a<td>b<td>hunter&#50;x</table>',
    'hunter',
    'Use hunter2x.',
  ],
  [
    '<table><tr><th>Host<th>Password<tr><td rowspan="2">a<td><tr><td><p>hunter2x</p><p>(old)</p></table> hunter2x',
    'hunter2x',
    'Use hunter2x.',
  ],
  ['| Host | Password |\n|---|---|\n| nas | hunter2x since May |\n\nType hunter2x.', 'hunter2x', 'Use hunter2x.'],
  ['| Password | Host/IP |\n|---|---|\n| hunter2x | nas |', 'hunter2x', 'Use hunter2x.'],
  ['<table><tr><th>機器<th>管理<br>パスワード<tr><td>NAS<td>hunter2x</table>', 'hunter2x', 'Use hunter2x.'],
  ['Password | correct/horse\nUser | mika', 'correct/horse', 'Use correct/horse.'],
  ['機器\t管理パスワード\nNAS\thunter2x', 'hunter2x', 'Use hunter2x.'],
  ['| Key | Value |\n|---|---|\n| Port | 5432 |\n| Password | 482193 |', '482193', 'Type 482193.'],
  ['| Key | Value |\n|---|---|\n| Port | 5432 |\n| Pool | 20 |\n| Password | hunter2x |', 'hunter2x', 'Use hunter2x.'],
  ['| What | Code |\n|---|---|\n| Room | 12 |\n| Locker | 40 |\n| Alarm PIN | 4821 |', '4821', 'Type 4821.'],
  ['| Door | PIN |\n|---|---|\n| dock | 4821 |', '4821', 'Type 4821.'],
  ['dock door PIN 4821 still works. typed 4821 twice', '4821', 'Type 4821.'],
  ['the pin for the alarm panel is 482193', '482193', 'Type 482193.'],
  ['PINコードは4821です。', '4821', 'The PIN is 4821.'],
])('the password of %j is no evidence, and still blocks a draft', (text, password, draft) => {
  const item = collected({ key: 'note', title: text, text }, { source: 's', kind: 'item', own: true });
  expect(JSON.stringify(item)).not.toContain(password);
  expect(checkText(draft, labelled([item])).findings).toContainEqual(expect.objectContaining({ kind: 'secret' }));
  expect(collected({ key: 'facts', text }, { source: 's', kind: 'facts', own: true }).text).toBe(text);
});

test.each([
  '| Pin | Signal |\n|---|---|\n| GPIO17 | clock |\n| 12 | data |',
  '| Service | Password | Password length |\n|:---|:---:|---|\n| mail | required | 8-64 chars |\n| wiki | 62.5% | 1024 |',
  '| Page | Views |\n|---|---|\n| Reset password | 15321 |\n| Home | 99999 |\n| Pricing | 4,200 |',
  '| Measure | Password | Passkey |\n|---|---|---|\n| Log-in | 12.4 seconds | 3 seconds |',
  '<table><tr><th>Password</th></tr><tr><td>required</td></tr></table><table><tr><td>build42</td></tr></table>',
  '<table><tr><th>Host<th>Password<tr><td>nas<td>&mdash;</table> A &mdash; B',
  `<table>${'<div>'.repeat(300)}password</table>`,
  'We decided to pin to 2024, and we pin 16384.',
  'It asks for a user, password, and host.\nThen, eventually, it connects.',
  'We pin 2048 pages, pin 2024.1 in the lock file, and spin 5400 rpm disks. A PIN has 4 digits.',
])('%j has no password', (text) => {
  expect(collected({ key: 'note', text }, { source: 's', kind: 'item', own: true }).text).toBe(text);
});

test('a PIN is not found inside another number', () => {
  const { text } = collected(
    { key: 'note', text: 'PIN: 4821. 48210 rows, 0.4821 s' },
    { source: 's', kind: 'item', own: true },
  );
  expect(text).toBe('PIN: [secret removed]. 48210 rows, 0.4821 s');
});

test.each([
  ['The API key is %.', true],
  ['SECRET_KEY=%', true],
  ['https://docs.google.com/document/d/%/edit', true],
  ['The commit is %.', false],
])('a long random value is removed from %j: %s', (written, isRemoved) => {
  const text = written.replace('%', RANDOM.repeat(3));
  const item = collected({ key: 'note', text }, { source: 's', kind: 'item', own: true });
  expect(item.text.includes(RANDOM)).toBe(!isRemoved);
});

test.each([
  ['My review.\n\n#private #work', '#private'],
  ['A #private field.\n\n```js\nthis.x = #private\n```', undefined],
])('the tag in the text of %j is %s', (text, mark) => expect(privateMark(text)).toBe(mark));
