/** Invented material for `history.ts`: each story is a note, and an article that rests on it. */
export interface Story {
  title: string;
  summary: string;
  tags: string[];
  note: { title: string; text: string };
  body: string;
  /** Sentences of the body, each with the words of the note that back it. */
  backed: [sentence: string, quote: string][];
  /** A figure of the body, and one that the note does not have. */
  slip: [right: string, wrong: string];
}

const SYSTEMS = [
  'job queue',
  'search index',
  'billing export',
  'image pipeline',
  'audit log',
  'session store',
  'mailer',
];
const TITLES = [
  (system: string) => `What we learned moving the ${system} to PostgreSQL`,
  (system: string) => `The ${system} was waiting, not working`,
  (system: string) => `One less server: a simpler ${system}`,
  (system: string) => `Why our ${system} no longer polls`,
  (system: string) => `A postmortem of the slow ${system}`,
];

const SYSTEMS_JA = [
  'ジョブキュー',
  '検索インデックス',
  '請求バッチ',
  '画像変換',
  '監査ログ',
  'セッション管理',
  'メール配信',
];
const TITLES_JA = [
  (system: string) => `${system}をPostgreSQLに移して分かったこと`,
  (system: string) => `${system}が遅かった本当の理由`,
  (system: string) => `${system}からポーリングをなくす`,
  (system: string) => `${system}の構成を小さくする`,
  (system: string) => `${system}の障害を振り返る`,
];

export function storyOf(language: string, index: number): Story {
  const [before, after, workers] = [120 + (index % 9) * 10, 35 + (index % 4) * 5, 12 + (index % 5) * 4];
  if (language === 'ja') {
    const system = SYSTEMS_JA[index % SYSTEMS_JA.length] ?? '';
    const [moved, fell] = [
      `${system}をPostgreSQLに移行した。`,
      `レイテンシの中央値は${before}msから${after}msに下がった。`,
    ];
    const locks = `${workers}台のワーカーは行ロックで仕事を取り合う。`;
    return {
      title: TITLES_JA[index % TITLES_JA.length]?.(system) ?? '',
      summary: '仕組みを減らしたら、速くなった。',
      tags: ['postgresql', '運用'],
      note: { title: `${system}の移行メモ`, text: `${moved}${fell}\n\n${locks}ポーリングはやめて、通知で起こす。` },
      body: `${moved}${fell}[E1]\n\n## 何を変えたか\n\n${locks}[E1]\n\n動く部品が少ないほど、夜中に調べる場所も少なくて済む。まずは手元にある道具で足りないかを確かめたい。`,
      backed: [moved, fell, locks].map((sentence) => [sentence, sentence]),
      slip: [`から${after}ms`, 'から19ms'],
    };
  }
  const system = SYSTEMS[index % SYSTEMS.length] ?? '';
  const backed: Story['backed'] = [
    [`The ${system} now runs on PostgreSQL.`, `Moved the ${system} to PostgreSQL.`],
    [
      `Median latency fell from ${before} ms to ${after} ms.`,
      `Median latency: ${before} ms before, ${after} ms after.`,
    ],
    ['Most of the old delay was time spent between polls.', 'Most of the delay was the wait between polls.'],
    [
      `Each of the ${workers} workers claims a row with \`SKIP LOCKED\`.`,
      `${workers} workers claim rows with SKIP LOCKED`,
    ],
    ['An idle worker sleeps until it is notified.', 'idle ones sleep until a notification comes'],
  ];
  const [moved, fell, delay, claims, sleeps] = backed.map(([sentence]) => sentence);
  const quotes = backed.map(([, quote]) => quote);
  return {
    title: TITLES[index % TITLES.length]?.(system) ?? '',
    summary: 'Fewer moving parts, and a shorter wait.',
    tags: ['postgresql', 'operations'],
    note: {
      title: `Notes on the ${system}`,
      text: `${quotes.slice(0, 3).join(' ')}\n\n${quotes.slice(3).join('; ')}.`,
    },
    body: [
      `${moved} ${fell} [E1]`,
      '## Where the time went',
      `${delay} [E1] It is an easy cost to miss, because a profiler shows work and not waiting.`,
      '## What changed',
      `- ${claims} [E1]\n- ${sleeps} [E1]`,
      'Before adding a server, it is worth asking whether the database that you already run would do.',
    ].join('\n\n'),
    backed,
    slip: [`to ${after} ms`, 'to 19 ms'],
  };
}
